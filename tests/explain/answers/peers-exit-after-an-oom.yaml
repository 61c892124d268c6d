# One worker is OOMKilled, and the others exit because of that.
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
apiVersion: v1
kind: Node
metadata: {name: g2, uid: node-g2, creationTimestamp: '2026-03-03T13:21:00Z', labels: {kubernetes.io/hostname: g2}}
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
          restartPolicy: Never
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}
              limits: {memory: 4Gi, nvidia.com/gpu: '4'}
    Worker:
      replicas: 2
      template:
        metadata: {}
        spec:
          restartPolicy: Never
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
  restartPolicy: Never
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
  restartPolicy: Never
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
      terminated:
        exitCode: 137
        reason: OOMKilled
        startedAt: '2026-03-10T11:57:00Z'
        finishedAt: '2026-03-10T11:58:00Z'
  initContainerStatuses: []
---
apiVersion: v1
kind: Pod
metadata:
  name: bert-worker-1
  uid: pod-bert-worker-1
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: bert, uid: pytorchjob-bert, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, limits: {memory: 4Gi, nvidia.com/gpu: '4'}}
  schedulerName: default-scheduler
  nodeName: g2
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
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: training-operator-5d8
  uid: replicaset-training-operator-5d8-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: training-operator}
  ownerReferences:
  - apiVersion: apps/v1
    kind: Deployment
    name: training-operator
    uid: deployment-training-operator-ops
    controller: true
spec:
  replicas: 1
  selector: {matchLabels: {app: training-operator}}
  template:
    metadata: {labels: {app: training-operator}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status: {replicas: 1, readyReplicas: 1}
