# The volume was made by hand, and its claimRef names an earlier claim.
# Blocked: explain job/j -n ml --now=2026-03-10T12:00:00Z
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
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, uid: persistentvolumeclaim-data, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec: {accessModes: [ReadWriteOnce], storageClassName: manual, volumeName: pv1}
status: {phase: Pending}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv1, uid: persistentvolume-pv1, creationTimestamp: '2026-03-10T10:00:00Z'}
spec: {storageClassName: manual, claimRef: {name: data, namespace: ml, uid: old}}
status: {phase: Released}
---
apiVersion: v1
kind: Event
metadata: {name: data.e2305da7, uid: event-data.e2305da7, creationTimestamp: '2026-03-10T11:10:00Z', namespace: ml}
involvedObject:
  apiVersion: v1
  kind: PersistentVolumeClaim
  name: data
  namespace: ml
  uid: persistentvolumeclaim-data
type: Warning
reason: FailedBinding
message: volume "pv1" already bound to a different claim.
firstTimestamp: '2026-03-10T11:10:00Z'
lastTimestamp: '2026-03-10T11:59:00Z'
count: 5
---
apiVersion: batch/v1
kind: Job
metadata: {name: j, uid: job-j, creationTimestamp: '2026-03-10T10:10:00Z', namespace: ml}
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-j}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-j, batch.kubernetes.io/job-name: j}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, limits: {memory: 4Gi, nvidia.com/gpu: '1'}}
      volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]
status: {active: 1, startTime: '2026-03-10T10:10:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: j-a
  uid: pod-j-a
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-j, batch.kubernetes.io/job-name: j}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j, uid: job-j, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, limits: {memory: 4Gi, nvidia.com/gpu: '1'}}
  volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]
  schedulerName: default-scheduler
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: pod has unbound immediate PersistentVolumeClaims
    lastTransitionTime: '2026-03-10T10:10:00Z'
---
apiVersion: storage.k8s.io/v1
kind: StorageClassList
items: []
