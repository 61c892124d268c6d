# Kueue only.
featureGates:
  PodGroupBinding: false
  BatchSandboxFinalizer: false
  PodReaping: false
  WorkloadReassignment: true

# To report pods that stay Terminating too, set PodReaping to true, NodeClaimRelease to false, and reportOnly to [reaper].
