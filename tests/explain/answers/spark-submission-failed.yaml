# Its ServiceAccount does not exist.
# Blocked: explain sparkapp/s -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: g1, uid: node-g1, creationTimestamp: '2026-03-03T13:21:00Z', labels: {kubernetes.io/hostname: g1}}
spec: {}
status:
  capacity: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: s, uid: sparkapplication-s, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  type: Scala
  driver: {cores: 4, memory: 2g}
  executor: {cores: 4, instances: 2, memory: 2g}
  restartPolicy: {type: Always, onSubmissionFailureRetryInterval: 600}
status:
  applicationState:
    state: SUBMISSION_FAILED
    errorMessage: 'failed to run spark-submit: serviceaccount "spark" not found'
---
apiVersion: v1
kind: PodList
items: []
