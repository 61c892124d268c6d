# What each gate reads and writes. Kinds are namespaced unless they say `cluster: true`.
PodGroupBinding:
  controller: podgroup
  reads:
    - { group: "", resources: [pods, persistentvolumeclaims] }
    - { group: apps, resources: [replicasets, statefulsets, daemonsets] }
    - { group: batch, resources: [jobs] }
    - { group: batch.volcano.sh, resources: [jobs] }
    - { group: scheduling.volcano.sh, resources: [podgroups] }
    - { group: scheduling.volcano.sh, resources: [queues], cluster: true }
    - { group: scheduling.k8s.io, resources: [priorityclasses], cluster: true }
  writes:
    - { group: "", resources: [pods], verbs: [patch] }
    - { group: batch.volcano.sh, resources: [jobs], verbs: [patch] }
    - { group: scheduling.volcano.sh, resources: [podgroups], verbs: [create, patch, delete] }
BatchSandboxFinalizer:
  controller: batchsandbox
  reads:
    - { group: "", resources: [pods] }
    - { group: sandbox.opensandbox.io, resources: [batchsandboxes] }
  writes:
    - { group: sandbox.opensandbox.io, resources: [batchsandboxes, batchsandboxes/status], verbs: [patch] }
BatchSandboxLifecycle:
  controller: batchsandbox
  reads:
    - { group: coordination.k8s.io, resources: [leases], names: [2fa1c467.opensandbox.io], cluster: true }
  writes:
    - { group: "", resources: [pods], verbs: [create, delete] }
    - { group: sandbox.opensandbox.io, resources: [batchsandboxes], verbs: [delete] }
    # OwnerReferencesPermissionEnforcement asks for this, since a pod blocks its sandbox's foreground deletion.
    - { group: sandbox.opensandbox.io, resources: [batchsandboxes/finalizers], verbs: [update] }
PodReaping:
  controller: reaper
  reads:
    - { group: "", resources: [pods] }
    - { group: batch, resources: [jobs] }
    - { group: batch.volcano.sh, resources: [jobs] }
    - { group: sandbox.opensandbox.io, resources: [batchsandboxes] }
    - { group: nebula.inftyai.com, resources: [sandboxes] }
    - { group: nebula.inftyai.com, resources: [nodeclaims], cluster: true }
  writes:
    - { group: "", resources: [pods], verbs: [delete] }
    - { group: nebula.inftyai.com, resources: [nodeclaims], verbs: [delete], cluster: true }
    - { group: nebula.inftyai.com, resources: [nodeclaims/status], verbs: [patch], cluster: true }
WorkloadReassignment:
  controller: reassign
  reads:
    - { group: "", resources: [pods] }
    - { group: "", resources: [nodes], cluster: true }
    - { group: kueue.x-k8s.io, resources: [workloads] }
    - { group: kueue.x-k8s.io, resources: [resourceflavors], cluster: true }
  writes:
    - { group: kueue.x-k8s.io, resources: [workloads/status], verbs: [patch] }
FailedNodeReplacement:
  controller: reassign
  reads:
    - { group: "", resources: [pods] }
    - { group: "", resources: [nodes], cluster: true }
    - { group: kueue.x-k8s.io, resources: [workloads] }
    - { group: kueue.x-k8s.io, resources: [resourceflavors, topologies], cluster: true }
  writes:
    - { group: "", resources: [pods/status], verbs: [patch] }
    - { group: kueue.x-k8s.io, resources: [workloads/status], verbs: [patch] }
