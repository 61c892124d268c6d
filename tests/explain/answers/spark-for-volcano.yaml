# Its group reserves room for all of its pods.
# Never: check --now=2026-01-01T01:00:00Z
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
apiVersion: v1
kind: ConfigMap
metadata:
  name: volcano-scheduler-configmap
  uid: configmap-volcano-scheduler-configmap-volcano-system
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: volcano-system
data:
  volcano-scheduler.conf: '{"actions": "enqueue, allocate, backfill", "tiers": [{"plugins": [{"name": "priority"}, {"name": "gang"}, {"name": "conformance"}, {"name": "overcommit"}, {"name": "drf"}, {"name": "predicates"}, {"name": "proportion"}, {"name": "nodeorder"}]}]}'
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: s, uid: queue-s, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {weight: 1, parent: root, capability: {cpu: '4'}}
status: {state: Open}
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: x, namespace: ml}
spec:
  type: Scala
  driver: {cores: 1, memory: 1g}
  executor: {instances: 4, cores: 4, memory: 8g}
  batchScheduler: volcano
  batchSchedulerOptions: {queue: s}
