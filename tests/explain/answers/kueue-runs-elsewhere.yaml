# MultiKueue runs it on another cluster, so these nodes prove nothing.
# Unknown: explain job/j -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110'}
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
    flavors: [{name: f, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '64'}]}]
  admissionChecksStrategy: {admissionChecks: [{name: mk}]}
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: a, uid: localqueue-a, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec: {clusterQueue: a}
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: mk, uid: admissioncheck-mk, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {controllerName: kueue.x-k8s.io/multikueue}
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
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
  suspend: false
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
  managedBy: kueue.x-k8s.io/multikueue
status: {active: 1, startTime: '2026-01-01T00:10:00Z', ready: 1}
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
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}
status:
  conditions:
  - {type: QuotaReserved, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Admitted, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  admission:
    clusterQueue: a
    podSetAssignments:
    - {name: main, count: 1, flavors: {cpu: f, nvidia.com/gpu: f}, resourceUsage: {cpu: '1', nvidia.com/gpu: '8'}}
  admissionChecks:
  - name: mk
    state: Ready
    message: The workload got reservation on "worker1"
    lastTransitionTime: '2026-01-01T00:10:00Z'
  clusterName: worker1
---
apiVersion: v1
kind: PodList
items: []
