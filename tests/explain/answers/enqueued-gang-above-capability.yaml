# The two tasks need 7 devices together, and their queue may have 3. The group was enqueued all the same.
# Never: explain vcjob/pair -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  uid: node-gpu-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: gpu-1}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8, example.com/ti: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a, uid: queue-a, creationTimestamp: '2026-01-01T00:00:00Z'}
spec:
  capability: {cpu: 8, example.com/ti: 3}
status: {state: Open}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: pair, uid: job-pair, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  queue: a
  minAvailable: 2
  schedulerName: volcano
  tasks:
  - name: small
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {example.com/ti: 2}
  - name: large
    replicas: 1
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {example.com/ti: 5}
status:
  state: {phase: Pending}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: pair
  uid: podgroup-pair
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: pair, uid: job-pair, controller: true}
spec: {queue: a, minMember: 2}
status: {phase: Inqueue}
---
apiVersion: v1
kind: Pod
metadata:
  name: pair-small-0
  uid: pod-pair-small-0
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  annotations: {scheduling.k8s.io/group-name: pair, volcano.sh/task-spec: small}
  ownerReferences:
  - {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: pair, uid: job-pair, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {example.com/ti: 2}
  schedulerName: volcano
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: all
      nodes are unavailable}
---
apiVersion: v1
kind: Pod
metadata:
  name: pair-large-0
  uid: pod-pair-large-0
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  annotations: {scheduling.k8s.io/group-name: pair, volcano.sh/task-spec: large}
  ownerReferences:
  - {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: pair, uid: job-pair, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {example.com/ti: 5}
  schedulerName: volcano
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: all
      nodes are unavailable}
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
