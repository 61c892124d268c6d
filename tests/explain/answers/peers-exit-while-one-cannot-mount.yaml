# The worker lacks a Secret, and the master exits because of that.
# Blocked: explain pytorchjob/bert -n ml --now=2026-03-10T12:00:00Z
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
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: bert, uid: pytorchjob-bert, creationTimestamp: '2026-03-10T10:05:00Z', namespace: ml}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata: {}
        spec:
          restartPolicy: OnFailure
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}
              limits: {memory: 4Gi, nvidia.com/gpu: '4'}
    Worker:
      replicas: 1
      template:
        metadata: {}
        spec:
          restartPolicy: OnFailure
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}
              limits: {memory: 4Gi, nvidia.com/gpu: '4'}
status:
  conditions:
  - {type: Created, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}
  - {type: Running, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: bert-master-0
  uid: pod-bert-master-0
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: bert, uid: pytorchjob-bert, controller: true}]
spec:
  restartPolicy: OnFailure
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, limits: {memory: 4Gi, nvidia.com/gpu: '4'}}
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Running
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T11:58:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T11:58:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 20
    state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-03-10T11:57:00Z', finishedAt: '2026-03-10T11:58:00Z'}
  initContainerStatuses: []
---
apiVersion: v1
kind: Pod
metadata:
  name: bert-worker-0
  uid: pod-bert-worker-0
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: bert, uid: pytorchjob-bert, controller: true}]
spec:
  restartPolicy: OnFailure
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, limits: {memory: 4Gi, nvidia.com/gpu: '4'}}
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Pending
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - {name: main, ready: false, restartCount: 0, state: {waiting: {reason: ContainerCreating}}, lastState: {}}
  initContainerStatuses: []
---
apiVersion: v1
kind: Event
metadata:
  name: bert-worker-0.d23c62c5
  uid: event-bert-worker-0.d23c62c5
  creationTimestamp: '2026-03-10T11:10:00Z'
  namespace: ml
involvedObject: {apiVersion: v1, kind: Pod, name: bert-worker-0, namespace: ml, uid: pod-bert-worker-0}
type: Warning
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "c" : secret "hf-token" not found'
firstTimestamp: '2026-03-10T11:10:00Z'
lastTimestamp: '2026-03-10T11:59:00Z'
count: 5
