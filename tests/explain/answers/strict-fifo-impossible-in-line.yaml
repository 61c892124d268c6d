# The second in line can never be admitted, and job/j is third.
# Blocked: explain job/j -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Node
metadata: {name: n2, uid: node-n2, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n2}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: f, uid: resourceflavor-f, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: a, uid: clusterqueue-a, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors: [{name: f, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '8'}]}]
  queueingStrategy: StrictFIFO
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: a, uid: localqueue-a, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec: {clusterQueue: a}
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: r
  uid: job-r
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: a}
spec:
  parallelism: 1
  completions: 1
  suspend: false
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]
status: {active: 1, startTime: '2026-01-01T00:10:00Z'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-r
  uid: workload-job-r
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/job-uid: job-r}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: r, uid: job-r, controller: true}]
spec:
  active: true
  priority: 0
  queueName: a
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}
status:
  conditions:
  - {type: QuotaReserved, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Admitted, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  admission:
    clusterQueue: a
    podSetAssignments:
    - {name: main, count: 1, flavors: {cpu: f, nvidia.com/gpu: f}, resourceUsage: {cpu: '1', nvidia.com/gpu: '4'}}
---
apiVersion: v1
kind: Pod
metadata:
  name: r-0
  uid: pod-r-0
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: r, uid: job-r, controller: true}]
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]
  nodeName: n1
status:
  phase: Running
  startTime: '2026-01-01T00:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:10:00Z'}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: h
  uid: job-h
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: a}
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-h
  uid: workload-job-h
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/job-uid: job-h}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: h, uid: job-h, controller: true}]
spec:
  active: true
  priority: 0
  queueName: a
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}
status:
  conditions:
  - type: QuotaReserved
    status: 'False'
    reason: Pending
    message: insufficient unused quota
    lastTransitionTime: '2026-01-01T00:10:00Z'
---
apiVersion: batch/v1
kind: Job
metadata:
  name: h2
  uid: job-h2
  creationTimestamp: '2026-01-01T00:20:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: a}
spec:
  parallelism: 2
  completions: 2
  suspend: true
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-h2
  uid: workload-job-h2
  creationTimestamp: '2026-01-01T00:20:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/job-uid: job-h2}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: h2, uid: job-h2, controller: true}]
spec:
  active: true
  priority: 0
  queueName: a
  podSets:
  - name: main
    count: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}
status:
  conditions:
  - type: QuotaReserved
    status: 'False'
    reason: Pending
    message: insufficient unused quota
    lastTransitionTime: '2026-01-01T00:10:00Z'
---
apiVersion: batch/v1
kind: Job
metadata:
  name: j
  uid: job-j
  creationTimestamp: '2026-01-01T00:30:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: a}
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-j
  uid: workload-job-j
  creationTimestamp: '2026-01-01T00:30:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/job-uid: job-j}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j, uid: job-j, controller: true}]
spec:
  active: true
  priority: 0
  queueName: a
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}
status:
  conditions:
  - type: QuotaReserved
    status: 'False'
    reason: Pending
    message: insufficient unused quota
    lastTransitionTime: '2026-01-01T00:10:00Z'
