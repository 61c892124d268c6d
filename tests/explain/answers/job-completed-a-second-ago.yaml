# Kueue has had no time to finish the Workload.
# No: audit --now=2026-01-01T01:00:00Z
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: f, uid: resourceflavor-f, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: cq, uid: clusterqueue-cq, creationTimestamp: '2026-01-01T00:00:00Z'}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors: [{name: f, resources: [{name: cpu, nominalQuota: '64'}, {name: nvidia.com/gpu, nominalQuota: '8'}]}]
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: lq, uid: localqueue-lq, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec: {clusterQueue: cq}
---
apiVersion: batch/v1
kind: Job
metadata: {name: j, uid: job-j, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  template:
    metadata: {}
    spec:
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
status:
  succeeded: 1
  completionTime: '2026-01-01T00:59:59Z'
  conditions: [{type: Complete, status: 'True', lastTransitionTime: '2026-01-01T00:59:59Z'}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: w
  uid: workload-w
  creationTimestamp: '2026-01-01T00:00:00Z'
  finalizers: [kueue.x-k8s.io/resource-in-use]
  namespace: ml
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: j, uid: job-j, controller: true}]
spec:
  active: true
  queueName: lq
  podSets:
  - name: main
    count: 1
    template:
      metadata: {}
      spec:
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}
status:
  admission:
    clusterQueue: cq
    podSetAssignments:
    - {name: main, count: 1, flavors: {cpu: f, nvidia.com/gpu: f}, resourceUsage: {cpu: '1', nvidia.com/gpu: '1'}}
  conditions:
  - {type: QuotaReserved, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Admitted, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
---
apiVersion: v1
kind: PodList
items: []
