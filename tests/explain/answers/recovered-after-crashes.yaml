# It has outlasted its last run, and is ready.
# Running: explain deploy/llm -n ml --now=2026-03-10T12:00:00Z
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
apiVersion: apps/v1
kind: Deployment
metadata: {name: llm, uid: deployment-llm, creationTimestamp: '2026-03-10T10:55:00Z', namespace: ml}
spec:
  replicas: 1
  selector: {matchLabels: {app: llm}}
  template:
    metadata: {labels: {app: llm}}
    spec:
      restartPolicy: Always
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: llm-5
  uid: replicaset-llm-5
  creationTimestamp: '2026-03-10T10:55:00Z'
  namespace: ml
  labels: {app: llm}
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: llm, uid: deployment-llm, controller: true}]
spec:
  replicas: 1
  selector: {matchLabels: {app: llm}}
  template:
    metadata: {labels: {app: llm}}
    spec:
      restartPolicy: Always
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: llm-5-a
  uid: pod-llm-5-a
  creationTimestamp: '2026-03-10T10:55:00Z'
  namespace: ml
  labels: {app: llm}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: llm-5, uid: replicaset-llm-5, controller: true}]
spec:
  restartPolicy: Always
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Running
  startTime: '2026-03-10T10:55:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:55:00Z'}
  - {type: Ready, status: 'True', reason: '', lastTransitionTime: '2026-03-10T11:54:00Z'}
  - {type: ContainersReady, status: 'True', reason: '', lastTransitionTime: '2026-03-10T11:54:00Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    restartCount: 5
    state: {running: {startedAt: '2026-03-10T11:48:00Z'}}
    lastState:
      terminated: {exitCode: 1, reason: Error, startedAt: '2026-03-10T11:38:00Z', finishedAt: '2026-03-10T11:47:00Z'}
  initContainerStatuses: []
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
