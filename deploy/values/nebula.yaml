# Nebula only. The reaper also reads the other kinds that can own a pod, to know when that pod may go.
featureGates:
  PodGroupBinding: false
  BatchSandboxFinalizer: false
  PodReaping: true
  WorkloadReassignment: false
  NodeClaimRelease: true
