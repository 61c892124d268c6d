# The cluster is idle, but a pod of another queue that can never run takes half of the fair share.
# Blocked: explain vcjob/a -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  uid: node-n1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  uid: node-n2
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: n2}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: a, uid: queue-a, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {weight: 1}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: b, uid: queue-b, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {weight: 1}
status: {state: Open}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: a, uid: job-a, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  queue: a
  minAvailable: 2
  schedulerName: volcano
  tasks:
  - name: w
    replicas: 2
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {nvidia.com/gpu: 8}
status:
  state: {phase: Pending}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: a
  uid: podgroup-a
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: a, uid: job-a, controller: true}
spec:
  queue: a
  minMember: 2
  minResources: {nvidia.com/gpu: 16}
status: {phase: Inqueue}
---
apiVersion: v1
kind: Pod
metadata:
  name: a-0
  uid: pod-a-0
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  annotations: {scheduling.k8s.io/group-name: a}
  ownerReferences:
  - {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: a, uid: job-a, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {nvidia.com/gpu: 8}
  schedulerName: volcano
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: x}
---
apiVersion: v1
kind: Pod
metadata:
  name: a-1
  uid: pod-a-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  annotations: {scheduling.k8s.io/group-name: a}
  ownerReferences:
  - {apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: a, uid: job-a, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {nvidia.com/gpu: 8}
  schedulerName: volcano
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: x}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: b, uid: podgroup-b, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec: {queue: b, minMember: 1}
status: {phase: Inqueue}
---
apiVersion: v1
kind: Pod
metadata:
  name: b-0
  uid: pod-b-0
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  annotations: {scheduling.k8s.io/group-name: b}
spec:
  containers:
  - name: main
    resources:
      requests: {nvidia.com/gpu: 16}
  schedulerName: volcano
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z', reason: Unschedulable, message: x}
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
