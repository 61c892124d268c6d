# Volcano may place more on this node than its allocatable.
# Unknown: check --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  uid: node-n1
  creationTimestamp: '2026-01-01T00:10:00Z'
  labels: {kubernetes.io/hostname: n1}
  annotations: {volcano.sh/oversubscription: 'true', volcano.sh/oversubscription-cpu: '32000'}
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
metadata: {name: default, uid: queue-default, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {weight: 1, parent: root}
status: {state: Open}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: j, namespace: ml}
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 1
  tasks:
  - name: t0
    replicas: 1
    template:
      metadata: {}
      spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '80'}, limits: {}}}]}
