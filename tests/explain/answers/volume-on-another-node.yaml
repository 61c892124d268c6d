# The volume is on node-4, and the pod selects the pool of node-1.
# Never|Blocked: explain pod/service -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: node-1
  uid: node-node-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: node-1, role: service}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-4
  uid: node-node-4
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: node-4}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: logs, uid: persistentvolume-logs, creationTimestamp: '2026-01-01T00:00:00Z'}
spec:
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: kubernetes.io/hostname
          operator: In
          values: [node-4]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: logs, uid: persistentvolumeclaim-logs, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  storageClassName: manual
  volumeName: logs
  accessModes: [ReadWriteMany]
status: {phase: Bound}
---
apiVersion: v1
kind: Pod
metadata: {name: service, uid: pod-service, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  containers:
  - name: main
    resources:
      requests: {cpu: 1}
  nodeSelector: {role: service}
  volumes:
  - persistentVolumeClaim: {claimName: logs}
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: '0/2
      nodes are available: 1 node(s) had volume node affinity conflict, 1 node(s) didn''t match node selector.'}
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
