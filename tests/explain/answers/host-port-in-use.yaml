# A running job has the host port. Nothing is wrong.
# Waiting: explain vcjob/j -n ml --now=2026-01-01T01:00:00Z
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
metadata: {name: r, uid: job-r, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 1
  tasks:
  - name: t0
    replicas: 1
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers:
        - name: main
          resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}
          ports: [{containerPort: 80, hostPort: 80}]
status: {state: {phase: Running, lastTransitionTime: '2026-01-01T00:10:00Z'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: r-job-r
  uid: podgroup-r
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: r, uid: job-r, controller: true}]
spec: {queue: default, minMember: 1, minResources: {cpu: '1', nvidia.com/gpu: '1'}}
status: {phase: Running, conditions: []}
---
apiVersion: v1
kind: Pod
metadata:
  name: r-t0-0
  uid: pod-r-t0-0
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {volcano.sh/job-name: r, volcano.sh/task-spec: t0}
  annotations: {scheduling.k8s.io/group-name: r-job-r, volcano.sh/task-spec: t0}
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: r, uid: job-r, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}
    ports: [{containerPort: 80, hostPort: 80}]
  schedulerName: volcano
  nodeName: n1
status:
  phase: Running
  startTime: '2026-01-01T00:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:10:00Z'}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: j, uid: job-j, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  schedulerName: volcano
  queue: default
  minAvailable: 1
  tasks:
  - name: t0
    replicas: 1
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers:
        - name: main
          resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}
          ports: [{containerPort: 80, hostPort: 80}]
status: {state: {phase: Pending, lastTransitionTime: '2026-01-01T00:10:00Z'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: j-job-j
  uid: podgroup-j
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: j, uid: job-j, controller: true}]
spec: {queue: default, minMember: 1, minResources: {cpu: '1', nvidia.com/gpu: '1'}}
status:
  phase: Inqueue
  conditions:
  - type: Unschedulable
    status: 'True'
    reason: NotEnoughResources
    message: '1/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 1 minAvailable; Pending: 1 Unschedulable. Origin reason is j-t0-0: 0/1 nodes are unavailable: 1 node(s) didn''t have free ports for the requested pod ports.'
    lastTransitionTime: '2026-01-01T00:10:00Z'
---
apiVersion: v1
kind: Pod
metadata:
  name: j-t0-0
  uid: pod-j-t0-0
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {volcano.sh/job-name: j, volcano.sh/task-spec: t0}
  annotations: {scheduling.k8s.io/group-name: j-job-j, volcano.sh/task-spec: t0}
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: j, uid: job-j, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}
    ports: [{containerPort: 80, hostPort: 80}]
  schedulerName: volcano
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 'pod group is not ready, 1 Pending, 1 minAvailable; Pending: 1 Unschedulable. Origin reason is j-t0-0: 0/1 nodes are unavailable: 1 node(s) didn''t have free ports for the requested pod ports.'
    lastTransitionTime: '2026-01-01T00:10:00Z'
