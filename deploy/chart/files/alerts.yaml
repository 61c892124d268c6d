groups:
  - name: batchguard
    rules:
      - alert: BatchguardHasNoLeader
        expr: max by (namespace, job) (batchguard_leader) == 0 or absent(batchguard_leader)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No batchguard process is acting. Sandboxes can get stuck on its finalizer.
      - alert: BatchguardCannotWatch
        expr: max by (resource, state) (batchguard_watch_state{state=~"forbidden|syncing"}) == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The watch on {{ $labels.resource }} is {{ $labels.state }}. The log has the cause.
      - alert: BatchguardWritesFail
        expr: sum by (controller, outcome) (increase(batchguard_writes_total{outcome=~"refused|retry"}[10m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Writes of {{ $labels.controller }} keep ending as {{ $labels.outcome }}. Look for WriteRefused Events.
      - alert: BatchguardDeletionCapReached
        expr: max by (controller) (batchguard_deletion_cap_reached) == 1
        labels: { severity: warning }
        annotations:
          summary: The hourly cap has stopped deletions. Check that the reaper's rules select what was meant.
      - alert: BatchguardTooManyUnhealthyNodes
        expr: max(batchguard_findings{reason="TooManyUnhealthyNodes"}) > 0
        labels: { severity: critical }
        annotations:
          summary: So many nodes are not Ready that batchguard replaces none and evicts nothing. Check the network.
      - alert: BatchguardQuotaHeldWithNothingRunning
        expr: sum by (controller, reason, queue, resource) (batchguard_held_resources) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.reason }} holds {{ $value }} {{ $labels.resource }} that nothing uses{{ with $labels.queue }}, in the queue {{ . }}{{ end }}. Run `batchguard audit`."
      - alert: BatchguardWorkCanNeverRun
        expr: max by (queue) (batchguard_waiting_jobs{verdict="Never"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} jobs{{ with $labels.queue }} in the queue {{ . }}{{ end }} can never run as written. Run `batchguard capacity`."
      - alert: BatchguardComponentDown
        expr: max(batchguard_findings{reason="ComponentDown"}) > 0
        labels: { severity: critical }
        annotations:
          summary: A scheduler, an operator, a webhook or a device plugin is down. Run `batchguard audit --reason ComponentDown`.
      - alert: BatchguardFindingStaysOpen
        expr: sum by (controller, reason) (batchguard_findings) > 0
        for: 1h
        labels: { severity: info }
        annotations:
          summary: "{{ $labels.reason }} has been open for an hour. Run `batchguard audit`."
      - alert: BatchguardUnreadableObjects
        expr: max(batchguard_unreadable_objects) > 0
        for: 15m
        labels: { severity: info }
        annotations:
          summary: Some objects do not decode, and are left alone. Run `batchguard audit`.
