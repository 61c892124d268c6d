# Quota and nodes are free, but no node has the label of the Topology's level example.com/block.
# Never|Blocked: explain job/sweep -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  uid: node-gpu-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: gpu-1, pool: a100}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-2
  uid: node-gpu-2
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: gpu-2, pool: a100}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: Topology
metadata: {name: fabric, uid: topology-fabric, creationTimestamp: '2026-01-01T00:00:00Z'}
spec:
  levels:
  - {nodeLabel: example.com/block}
  - {nodeLabel: kubernetes.io/hostname}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ResourceFlavor
metadata: {name: a100, uid: resourceflavor-a100, creationTimestamp: '2026-01-01T00:00:00Z'}
spec:
  nodeLabels: {pool: a100}
  topologyName: fabric
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ClusterQueue
metadata: {name: main, uid: clusterqueue-main, creationTimestamp: '2026-01-01T00:00:00Z'}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: a100
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 16}
status:
  conditions:
  - {type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: LocalQueue
metadata: {name: main, uid: localqueue-main, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec: {clusterQueue: main}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: sweep
  uid: job-sweep
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: main}
spec:
  parallelism: 2
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {nvidia.com/gpu: 8}
      restartPolicy: Never
  suspend: true
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: Workload
metadata:
  name: job-sweep-590e0
  uid: workload-job-sweep-590e0
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: sweep, uid: job-sweep, controller: true}
spec:
  queueName: main
  podSets:
  - name: main
    count: 2
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {nvidia.com/gpu: 8}
    topologyRequest: {preferred: example.com/block}
status:
  conditions:
  - {type: QuotaReserved, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Pending, message: 'couldn''t
      assign flavors to pod set main: no topology domains at level: example.com/block'}
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
