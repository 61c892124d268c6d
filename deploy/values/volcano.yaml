# Volcano only.
featureGates:
  PodGroupBinding: true
  BatchSandboxFinalizer: false
  PodReaping: false
  WorkloadReassignment: false

# To report pods that stay Terminating too, set PodReaping to true, NodeClaimRelease to false, and reportOnly to [reaper].
