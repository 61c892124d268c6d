# The worker holds the GPUs in an init container, and its master cannot start.
# Blocked: explain job/wait -n other --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-1
  uid: node-cpu-1
  creationTimestamp: '2026-03-03T13:21:00Z'
  labels: {kubernetes.io/hostname: cpu-1}
spec: {taints: [{key: system, effect: NoSchedule}]}
status:
  capacity: {cpu: '8', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi}
  allocatable: {cpu: '8', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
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
  capacity: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '1'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '1'}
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
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}
              limits: {memory: 4Gi, nvidia.com/gpu: '1'}
    Worker:
      replicas: 1
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
              limits: {memory: 4Gi, nvidia.com/gpu: '8'}
status: {conditions: [{type: Created, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}]}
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
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, limits: {memory: 4Gi, nvidia.com/gpu: '1'}}
  schedulerName: default-scheduler
  nodeName: g2
status:
  phase: Pending
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state: {waiting: {reason: ImagePullBackOff, message: Back-off pulling image "x"}}
    lastState: {}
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
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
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
  - {name: main, ready: false, restartCount: 0, state: {waiting: {reason: PodInitializing}}, lastState: {}}
  initContainerStatuses:
  - name: init-pytorch
    ready: false
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T11:58:00Z'}}
    lastState: {}
---
apiVersion: batch/v1
kind: Job
metadata: {name: wait, uid: job-wait-other, creationTimestamp: '2026-03-10T11:20:00Z', namespace: other}
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-wait-other}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-wait-other, batch.kubernetes.io/job-name: wait}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {active: 1, startTime: '2026-03-10T11:20:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: wait-x
  uid: pod-wait-x-other
  creationTimestamp: '2026-03-10T11:20:00Z'
  namespace: other
  labels: {batch.kubernetes.io/controller-uid: job-wait-other, batch.kubernetes.io/job-name: wait}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: wait, uid: job-wait-other, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
  schedulerName: default-scheduler
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu.'
    lastTransitionTime: '2026-03-10T11:20:00Z'
