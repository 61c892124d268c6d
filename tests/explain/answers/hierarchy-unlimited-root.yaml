# The root has no capability, so the guarantees below it take nothing.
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
apiVersion: v1
kind: ConfigMap
metadata:
  name: volcano-scheduler-configmap
  uid: configmap-volcano-scheduler-configmap-volcano-system
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: volcano-system
data:
  volcano-scheduler.conf: '{"actions": "enqueue, allocate, backfill", "tiers": [{"plugins": [{"name": "priority"}, {"name": "gang"}, {"name": "predicates"}, {"name": "capacity", "enableHierarchy": true}]}]}'
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a, uid: queue-a, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {weight: 1, parent: root}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b, uid: queue-b, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {weight: 1, parent: root, guarantee: {resource: {nvidia.com/gpu: '12'}}}
status: {state: Open}
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: j, namespace: ml}
spec:
  schedulerName: volcano
  queue: a
  minAvailable: 1
  tasks:
  - name: t0
    replicas: 1
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}
