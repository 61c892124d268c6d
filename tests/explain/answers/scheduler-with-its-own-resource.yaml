# Its scheduler counts a resource that no node lists.
# Unknown: explain pod/j -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '10'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '10'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Node
metadata: {name: n2, uid: node-n2, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n2}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '10'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '10'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Pod
metadata: {name: j, uid: pod-j, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources:
      requests: {cpu: '1', nvidia.com/gpu: '1', nvidia.com/gpumem: '3000'}
      limits: {nvidia.com/gpu: '1', nvidia.com/gpumem: '3000'}
  schedulerName: hami-scheduler
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 0/2 nodes are available
    lastTransitionTime: '2026-01-01T00:10:00Z'
