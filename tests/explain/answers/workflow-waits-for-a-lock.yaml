# Another Workflow has its mutex.
# Waiting: explain wf/w -n ml --now=2026-03-10T12:00:00Z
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
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: w, uid: workflow-w, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  entrypoint: a
  templates:
  - {name: a, steps: [[{name: s, template: b}]]}
  - {name: b, container: {name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}}
status:
  phase: Pending
  message: 'Waiting for ml/Mutex/db lock. Lock status: 0/1'
  nodes: {}
  startedAt: '2026-03-10T10:01:00Z'
---
apiVersion: v1
kind: PodList
items: []
