# A deletion rule should have removed the cluster an hour ago.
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
kind: RayJob
metadata: {name: r, uid: rayjob-r, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  rayClusterSpec:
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
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
              limits: {memory: 4Gi, nvidia.com/gpu: '8'}
  deletionStrategy: {deletionRules: [{policy: DeleteCluster, condition: {jobStatus: SUCCEEDED, ttlSeconds: 30}}]}
status: {rayClusterName: r-c, jobDeploymentStatus: Complete, jobStatus: SUCCEEDED, endTime: '2026-03-10T11:00:00Z'}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: r-c
  uid: raycluster-r-c
  creationTimestamp: '2026-03-10T10:00:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: r, uid: rayjob-r, controller: true}]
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
        containers:
        - name: main
          resources:
            requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
            limits: {memory: 4Gi, nvidia.com/gpu: '8'}
status: {state: ready}
---
apiVersion: v1
kind: Pod
metadata:
  name: r-head
  uid: pod-r-head
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {ray.io/node-type: head}
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: r-c, uid: raycluster-r-c, controller: true}]
spec:
  restartPolicy: Always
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
---
apiVersion: v1
kind: Pod
metadata:
  name: r-w
  uid: pod-r-w
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {ray.io/node-type: worker}
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: r-c, uid: raycluster-r-c, controller: true}]
spec:
  restartPolicy: Always
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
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
