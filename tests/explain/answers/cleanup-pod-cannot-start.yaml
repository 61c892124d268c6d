# The finalizer waits for a pod that lacks its Secret.
# Blocked: explain raycluster/rc -n ml --now=2026-03-10T12:00:00Z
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
  readyReplicas: 1
  conditions: [{type: Available, status: 'True', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}]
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
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: rc
  uid: raycluster-rc
  creationTimestamp: '2026-03-10T10:00:00Z'
  namespace: ml
  deletionTimestamp: '2026-03-10T11:00:00Z'
  finalizers: [ray.io/gcs-ft-redis-cleanup-finalizer]
spec:
  headGroupSpec:
    template:
      metadata: {}
      spec:
        restartPolicy: Always
        containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  workerGroupSpecs:
  - groupName: g
    replicas: 1
    minReplicas: 1
    maxReplicas: 1
    template:
      metadata: {}
      spec:
        restartPolicy: Always
        containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
status: {state: ready}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: rc-redis-cleanup
  uid: job-rc-redis-cleanup
  creationTimestamp: '2026-03-10T11:01:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: rc, uid: raycluster-rc, controller: true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-rc-redis-cleanup}}
  template:
    metadata:
      labels: {batch.kubernetes.io/controller-uid: job-rc-redis-cleanup, batch.kubernetes.io/job-name: rc-redis-cleanup}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
status: {active: 1, startTime: '2026-03-10T11:01:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: rc-redis-cleanup-x
  uid: pod-rc-redis-cleanup-x
  creationTimestamp: '2026-03-10T11:01:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-rc-redis-cleanup, batch.kubernetes.io/job-name: rc-redis-cleanup}
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: rc-redis-cleanup, uid: job-rc-redis-cleanup, controller: true}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Pending
  startTime: '2026-03-10T11:01:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T11:01:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T11:01:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T11:01:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state: {waiting: {reason: CreateContainerConfigError, message: secret "redis-pw" not found}}
    lastState: {}
  initContainerStatuses: []
