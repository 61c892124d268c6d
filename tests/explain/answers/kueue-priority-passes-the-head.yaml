# Its WorkloadPriorityClass puts it ahead of the impossible head.
# Starting: check --now=2026-01-01T01:00:00Z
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
  name: h
  uid: job-h
  creationTimestamp: '2026-01-01T00:10:00Z'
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
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: hi, uid: workloadpriorityclass-hi, creationTimestamp: '2026-01-01T00:10:00Z'}
value: 100
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: batch/v1
kind: Job
metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: a, kueue.x-k8s.io/priority-class: hi}}
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
