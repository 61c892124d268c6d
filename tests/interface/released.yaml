# The interface of the last release. Add to this file at a release, and never change or remove an entry.

# Each flag with its default, if `--help` shows one that can be typed.
flags:
  cluster: # Taken by run, audit, explain and release-finalizers.
    --kubeconfig:
    --context:
    -n, --namespace:
    --kube-api-qps:
    --request-timeout: 30s
    --watch-timeout: 1m
    --config:
    --feature-gates:
    --settle-time: 10s
    --report-only:
    --workers: "32"
    --scheduler-name: volcano
    --inherit-owner-annotations: "true"
    --inherit-owner-queue: "false"
    --sandbox-cleanup-timeout: 2m
    --sandbox-max-replicas: "10000"
    --sandbox-max-nesting: "64"
    --sandbox-max-merged-bytes: "67108864"
    --executor-max-calls: "256"
    --executor-max-reply-bytes: "4194304"
    --reap-rate:
    --reap-max-per-hour:
    --node-failure-delay:
    --max-failed-nodes: "4"
    --replacement-timeout: 5m
  run:
    --dry-run: "false"
    --metrics-bind-address: ":8080"
    --health-probe-bind-address: ":8081"
    --leader-elect: "false"
    --leader-election-namespace:
    --leader-election-id: batchguard
    --leader-election-lease-duration: 15s
    --log-format: text
    --log-level: info
  audit:
    -o, --output: table
    --fix:
    --yes:
  release-finalizers:
    --yes:
  validate:
    -f, --filename:
    --sandbox-max-replicas: "10000"
    --sandbox-max-nesting: "64"
    --sandbox-max-merged-bytes: "67108864"

gates:
  PodGroupBinding: true
  BatchSandboxFinalizer: true
  BatchSandboxLifecycle: false
  PodReaping: true
  WorkloadReassignment: true
  SkipReassignmentForPodOwnedWorkloads: true
  FailedNodeReplacement: false

# A config file with every key.
config:
  apiVersion: batchguard.io/v1
  kubeconfig: /nonexistent/kubeconfig
  context: other
  namespaces: [team-a, team-b]
  kubeApiQps: 2.5
  requestTimeout: 1m
  watchTimeout: 2m
  featureGates: { PodReaping: false }
  settleTime: 500ms
  reportOnly: [podgroup, batchsandbox, reaper, reassign]
  workers: 4
  schedulerNames: [volcano, other]
  inheritOwnerAnnotations: false
  inheritOwnerQueue: true
  sandboxCleanupTimeout: 1h
  sandboxMaxReplicas: 0
  sandboxMaxNesting: 120
  sandboxMaxMergedBytes: 1000
  executorMaxCalls: 8
  executorMaxReplyBytes: 1000
  reaperRules:
    - name: every-key
      namespaces: [ci]
      selector: { matchLabels: { a: b }, matchExpressions: [{ key: c, operator: In, values: [d] }] }
      owners: [{ group: batch, kind: Job }]
      phases: [Succeeded, Failed]
      reasons: [Evicted]
      include: [BarePods, SucceededJobPods, SucceededPodsOfUnknownOwners]
      retention: forever
      keepLastFailed: 2
  reapRate: 0.5
  reapMaxPerHour: 100
  nodeFailureDelay: 30s
  maxFailedNodes: 2
  replacementTimeout: 0s
  dryRun: true
  metricsBindAddress: "0"
  healthProbeBindAddress: "0"
  leaderElect: true
  leaderElectionNamespace: home
  leaderElectionId: other
  leaderElectionLeaseDuration: 30s
  logFormat: json
  logLevel: debug

# Values for the chart, with every key.
values:
  image: { repository: example.com/batchguard, tag: "1", pullPolicy: Never }
  imagePullSecrets: [{ name: pull }]
  replicas: 1
  namespaces: [team-a]
  dryRun: false
  reportOnly: [podgroup, batchsandbox, reaper, reassign]
  config: { settleTime: 30s }
  resources: { requests: { cpu: "1" } }
  auditRole: false
  monitoring: { serviceMonitor: true, alerts: true, dashboard: true, labels: { team: a } }
  priorityClassName: high
  nodeSelector: { pool: system }
  tolerations: [{ operator: Exists }]
  podAnnotations: { team: a }

# Each metric with its labels, less the prefix batchguard_.
metrics:
  reconciles_total: [controller]
  reconcile_duration_seconds_count: [controller]
  queue_depth: [controller]
  writes_total: [controller, outcome, verb]
  repairs_total: [controller, reason]
  findings: [controller, reason]
  kept: [controller, reason]
  deletion_cap_reached: [controller]
  cache_objects: [resource]
  unreadable_objects: []
  controller_state: [controller, state]
  watch_state: [resource, state]
  leader: []

auditKeys:
  findings: [controller, reason, apiVersion, kind, namespace, name, uid, since, message, actions]
  notChecked: [controller, resource, state, message]

# The reasons of findings, and of the pods that the reaper keeps.
reasons:
  - GroupNeeded
  - PodUnbound
  - StaleBinding
  - GroupLost
  - GroupOutdated
  - GroupUnused
  - JobGroupLost
  - GroupNotFound
  - InvalidMinMember
  - MinMemberUnreachable
  - OwnerQueueIgnored
  - InvalidResources
  - InvalidShardPatch
  - SpecWarning
  - SpecCorrected
  - FinalizerNeeded
  - InvalidSandboxDeleted
  - TaskRunning
  - TasksStopped
  - ExecutorUnreachable
  - CleanupSkipped
  - StuckOnPoolFinalizer
  - FinalizerHandedBack
  - PodsMissing
  - TaskPending
  - PodSurplus
  - PodDisrupted
  - RecordOutdated
  - StatusOutdated
  - Expired
  - UpstreamLeads
  - NeedsOpenSandbox
  - TakeoverBlocked
  - PodNameTaken
  - InvalidLedger
  - PodSucceeded
  - PodFailed
  - ClaimHeld
  - ClaimOrphaned
  - InvalidAnnotation
  - StuckOnNebulaFinalizer
  - StuckOnJobFinalizer
  - DeletionCapReached
  - AssignmentDrift
  - PodOwnedEvicted
  - NodeOverAdmitted
  - QuotaNotReleased
  - NodeFailed
  - NoReplacement
  - ReplacementTimedOut
  - ReplacementLeftToKueue
  - NodeRecovered
  - OverAdmitted
  - PodStranded
  - PodOwnedNodeFailed
  - PodOwnedMarked
  - WriteRefused
  - Contested
  - Unreadable
  - MarkedKeep
  - NoRule
  - BarePod
  - SucceededJobPod
  - UnknownOwner
  - KeptByRule
  - NotCounted
  - OwnerUnfinished
  - Retention
  - RecentFailure
