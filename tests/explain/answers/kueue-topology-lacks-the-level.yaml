# The Topology has no such level.
# Never: check --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  uid: node-n1
  creationTimestamp: '2026-01-01T00:10:00Z'
  labels: {kubernetes.io/hostname: n1, r: '1', p: a, z: '1'}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  uid: node-n2
  creationTimestamp: '2026-01-01T00:10:00Z'
  labels: {kubernetes.io/hostname: n2, r: '2', p: a}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: f, uid: resourceflavor-f, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {nodeLabels: {p: a}, topologyName: t}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: t, uid: topology-t, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {levels: [{nodeLabel: r}, {nodeLabel: kubernetes.io/hostname}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: a, uid: clusterqueue-a, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors: [{name: f, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '64'}]}]
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: a, uid: localqueue-a, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec: {clusterQueue: a}
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: batch/v1
kind: Job
metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: a}}
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: z}}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
