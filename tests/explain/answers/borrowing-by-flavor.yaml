# The queue a borrows 8 GPUs of one flavor, while its other flavor is unused.
# RESOURCE: capacity --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '64'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '64'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: f, uid: resourceflavor-f, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: g, uid: resourceflavor-g, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: c, uid: cohort-c, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors: [{name: f, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '8'}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: a, uid: clusterqueue-a, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - {name: f, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '4'}]}
    - {name: g, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '8'}]}
  cohortName: c
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: a, uid: localqueue-a, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec: {clusterQueue: a}
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: b, uid: clusterqueue-b, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: f
      resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '8', lendingLimit: '2'}]
    - {name: g, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '0'}]}
  cohortName: c
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: b, uid: localqueue-b, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec: {clusterQueue: b}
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
      containers:
      - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '12'}, limits: {nvidia.com/gpu: '12'}}}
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
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '12'}, limits: {nvidia.com/gpu: '12'}}}
status:
  conditions:
  - {type: QuotaReserved, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Admitted, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  admission:
    clusterQueue: a
    podSetAssignments:
    - {name: main, count: 1, flavors: {cpu: f, nvidia.com/gpu: f}, resourceUsage: {cpu: '1', nvidia.com/gpu: '12'}}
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
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '12'}, limits: {nvidia.com/gpu: '12'}}}]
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
  name: j
  uid: job-j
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
      containers:
      - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '12'}, limits: {nvidia.com/gpu: '12'}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-j
  uid: workload-job-j
  creationTimestamp: '2026-01-01T00:10:00Z'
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
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '12'}, limits: {nvidia.com/gpu: '12'}}}
status:
  conditions:
  - type: QuotaReserved
    status: 'False'
    reason: Pending
    message: insufficient unused quota
    lastTransitionTime: '2026-01-01T00:10:00Z'
