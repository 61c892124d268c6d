# Half of the node runs work, and a broken pod holds the other half.
# Blocked: explain pod/j -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Pod
metadata: {name: d, uid: pod-d, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]
  nodeName: n1
status:
  phase: Pending
  startTime: '2026-01-01T00:10:00Z'
  conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
  containerStatuses:
  - {name: main, ready: false, restartCount: 0, state: {waiting: {reason: ImagePullBackOff, message: not found}}}
---
apiVersion: v1
kind: Pod
metadata: {name: o, uid: pod-o, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]
  nodeName: n1
status:
  phase: Running
  startTime: '2026-01-01T00:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:10:00Z'}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: j, uid: pod-j, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 0/2 nodes are available
    lastTransitionTime: '2026-01-01T00:10:00Z'
