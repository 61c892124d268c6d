# The node has been unreachable for 2 seconds, which is no ground for a taint.
# Blocked: explain node/n2 --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n2, uid: node-n2, creationTimestamp: '2025-12-31T00:00:00Z'}
spec: {}
status:
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: Unknown
    lastTransitionTime: '2026-01-01T00:59:58Z'
    lastHeartbeatTime: '2026-01-01T00:59:00Z'
---
apiVersion: v1
kind: Pod
metadata:
  name: p
  uid: pod-p
  creationTimestamp: '2026-01-01T00:00:00Z'
  deletionTimestamp: '2026-01-01T00:40:00Z'
  deletionGracePeriodSeconds: 30
  namespace: ml
spec:
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
  schedulerName: default-scheduler
  restartPolicy: Never
  nodeName: n2
status:
  phase: Running
  startTime: '2026-01-01T00:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:00Z'}}}]
