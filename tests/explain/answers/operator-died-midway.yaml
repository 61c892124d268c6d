# The operator made the head, and then began to crash.
# Blocked: explain raycluster/r -n ml --now=2026-03-10T12:00:00Z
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
metadata:
  name: kuberay-operator
  uid: deployment-kuberay-operator-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
spec:
  replicas: 1
  selector: {matchLabels: {app: kuberay-operator}}
  template:
    metadata: {labels: {app: kuberay-operator}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status:
  replicas: 1
  readyReplicas: 0
  conditions: [{type: Available, status: 'False', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: kuberay-operator-5d8
  uid: replicaset-kuberay-operator-5d8-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: kuberay-operator}
  ownerReferences:
  - apiVersion: apps/v1
    kind: Deployment
    name: kuberay-operator
    uid: deployment-kuberay-operator-ops
    controller: true
spec:
  replicas: 1
  selector: {matchLabels: {app: kuberay-operator}}
  template:
    metadata: {labels: {app: kuberay-operator}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status: {replicas: 1, readyReplicas: 0}
---
apiVersion: v1
kind: Pod
metadata:
  name: kuberay-operator-5d8-a
  uid: pod-kuberay-operator-5d8-a-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: kuberay-operator}
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: kuberay-operator-5d8
    uid: replicaset-kuberay-operator-5d8-ops
    controller: true
spec:
  restartPolicy: Always
  containers:
  - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
  schedulerName: default-scheduler
  nodeName: cpu-1
status:
  phase: Running
  startTime: '2026-03-07T00:40:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-07T00:40:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}
  containerStatuses:
  - name: manager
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
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: r, uid: raycluster-r, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  headGroupSpec:
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  workerGroupSpecs:
  - groupName: g
    replicas: 2
    minReplicas: 2
    maxReplicas: 2
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers:
        - name: main
          resources:
            requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}
            limits: {memory: 4Gi, nvidia.com/gpu: '1'}
status:
  state: ready
  desiredWorkerReplicas: 2
  readyWorkerReplicas: 2
  conditions:
  - {type: HeadPodReady, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}
  - {type: RayClusterProvisioned, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: r-head
  uid: pod-r-head
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {ray.io/node-type: head}
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: r, uid: raycluster-r, controller: true}]
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Running
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T10:10:00Z'}}
    lastState: {}
  initContainerStatuses: []
