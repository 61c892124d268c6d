# OpenSandbox only.
featureGates:
  PodGroupBinding: false
  BatchSandboxFinalizer: true
  PodReaping: false
  WorkloadReassignment: false

# To report pods that stay Terminating too, set PodReaping to true, NodeClaimRelease to false, and reportOnly to [reaper].
