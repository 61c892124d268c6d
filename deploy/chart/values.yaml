# No image is published. Build the Dockerfile, push it, and name it here.
image:
  repository: batchguard
  tag: "" # The chart's appVersion
  pullPolicy: IfNotPresent
imagePullSecrets: []

replicas: 2

# RBAC follows these, so set gates here and not in `config`.
featureGates:
  PodGroupBinding: true
  BatchSandboxFinalizer: true
  BatchSandboxLifecycle: false
  PodReaping: true
  WorkloadReassignment: true
  SkipReassignmentForPodOwnedWorkloads: true
  FailedNodeReplacement: false

# Empty means the whole cluster. Otherwise each namespace gets a Role.
namespaces: []

# Log decisions only. RBAC then grants no write.
dryRun: false

# Controllers that only report: podgroup, batchsandbox, reaper, reassign. RBAC grants them no write.
reportOnly: []

# Any other keys of the config file, such as settleTime or reaperRules.
config:
  logFormat: json

# Enough for 30,000 pods that each have a PodGroup; see docs/performance.md.
resources:
  requests:
    cpu: 50m
    memory: 64Mi
  limits:
    memory: 512Mi

# A ClusterRole with the reads that `batchguard audit` needs. Nothing is bound to it.
auditRole: true

# These need the Prometheus operator, or Grafana's dashboard sidecar.
monitoring:
  serviceMonitor: false
  alerts: false
  dashboard: false
  labels: {}

priorityClassName: ""
nodeSelector: {}
tolerations: []
podAnnotations: {}
