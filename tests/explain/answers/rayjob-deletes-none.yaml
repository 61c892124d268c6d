# Its deletionStrategy keeps the cluster for ever.
# Failed: explain rayjob/r -n ml --now=2026-03-10T12:00:00Z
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
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: r, uid: rayjob-r, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
    workerGroupSpecs:
    - groupName: g
      replicas: 1
      minReplicas: 1
      maxReplicas: 1
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
              limits: {memory: 4Gi, nvidia.com/gpu: '8'}
  deletionStrategy: {onSuccess: {policy: DeleteCluster}, onFailure: {policy: DeleteNone}}
status:
  jobDeploymentStatus: Failed
  jobStatus: FAILED
  message: Job entrypoint command failed with exit code 1
  endTime: '2026-03-10T10:20:00Z'
  rayClusterName: r-c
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
        restartPolicy: Never
        containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  workerGroupSpecs:
  - groupName: g
    replicas: 1
    minReplicas: 1
    maxReplicas: 1
    template:
      metadata: {}
      spec:
        restartPolicy: Never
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
  name: h
  uid: pod-h
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {ray.io/node-type: head}
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: r-c, uid: raycluster-r-c, controller: true}]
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
---
apiVersion: v1
kind: Pod
metadata:
  name: w
  uid: pod-w
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {ray.io/node-type: worker}
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: r-c, uid: raycluster-r-c, controller: true}]
spec:
  restartPolicy: Never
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
