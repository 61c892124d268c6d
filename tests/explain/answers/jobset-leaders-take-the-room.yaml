# Two leaders hold the room that each other's workers need.
# Blocked: explain jobset/a -n ml --now=2026-03-10T12:00:00Z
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
  capacity: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: a, uid: jobset-a, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  coordinator: {replicatedJob: leader}
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          metadata: {}
          spec:
            restartPolicy: Never
            containers:
            - name: main
              resources:
                requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
                limits: {memory: 4Gi, nvidia.com/gpu: '8'}
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          metadata: {}
          spec:
            restartPolicy: Never
            containers:
            - name: main
              resources:
                requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
                limits: {memory: 4Gi, nvidia.com/gpu: '8'}
status: {restarts: 0}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: a-leader-0
  uid: job-a-leader-0
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: a, uid: jobset-a, controller: true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-a-leader-0}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-a-leader-0, batch.kubernetes.io/job-name: a-leader-0}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {active: 1, startTime: '2026-03-10T10:10:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: a-l
  uid: pod-a-l
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-a-leader-0, batch.kubernetes.io/job-name: a-leader-0}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: a-leader-0, uid: job-a-leader-0, controller: true}]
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
metadata:
  name: a-worker-0
  uid: job-a-worker-0
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: a, uid: jobset-a, controller: true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-a-worker-0}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-a-worker-0, batch.kubernetes.io/job-name: a-worker-0}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {active: 1, startTime: '2026-03-10T10:10:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: a-w
  uid: pod-a-w
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-a-worker-0, batch.kubernetes.io/job-name: a-worker-0}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: a-worker-0, uid: job-a-worker-0, controller: true}]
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
    lastTransitionTime: '2026-03-10T10:10:00Z'
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: b, uid: jobset-b, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  coordinator: {replicatedJob: leader}
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          metadata: {}
          spec:
            restartPolicy: Never
            containers:
            - name: main
              resources:
                requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
                limits: {memory: 4Gi, nvidia.com/gpu: '8'}
  - name: worker
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          metadata: {}
          spec:
            restartPolicy: Never
            containers:
            - name: main
              resources:
                requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
                limits: {memory: 4Gi, nvidia.com/gpu: '8'}
status: {restarts: 0}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: b-leader-0
  uid: job-b-leader-0
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: b, uid: jobset-b, controller: true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-b-leader-0}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-b-leader-0, batch.kubernetes.io/job-name: b-leader-0}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {active: 1, startTime: '2026-03-10T10:10:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: b-l
  uid: pod-b-l
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-b-leader-0, batch.kubernetes.io/job-name: b-leader-0}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: b-leader-0, uid: job-b-leader-0, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
  schedulerName: default-scheduler
  nodeName: g2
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
metadata:
  name: b-worker-0
  uid: job-b-worker-0
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: b, uid: jobset-b, controller: true}]
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-b-worker-0}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-b-worker-0, batch.kubernetes.io/job-name: b-worker-0}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, limits: {memory: 4Gi, nvidia.com/gpu: '8'}}
status: {active: 1, startTime: '2026-03-10T10:10:00Z'}
---
apiVersion: v1
kind: Pod
metadata:
  name: b-w
  uid: pod-b-w
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {batch.kubernetes.io/controller-uid: job-b-worker-0, batch.kubernetes.io/job-name: b-worker-0}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: b-worker-0, uid: job-b-worker-0, controller: true}]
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
    lastTransitionTime: '2026-03-10T10:10:00Z'
