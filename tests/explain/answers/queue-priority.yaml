# The queue b has the higher priority, so its work comes first.
# RESOURCE: capacity --now=2026-01-01T01:00:00Z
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
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: queue-default, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {weight: 1, parent: root}
status: {state: Open}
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
spec: {weight: 1, priority: 10, parent: root}
status: {state: Open}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: r, uid: job-r, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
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
spec: {queue: a, minMember: 1, minResources: {cpu: '1', nvidia.com/gpu: '8'}}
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
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]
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
spec: {queue: a, minMember: 1, minResources: {cpu: '1', nvidia.com/gpu: '8'}}
status:
  phase: Pending
  conditions:
  - type: Unschedulable
    status: 'True'
    reason: NotEnoughResources
    message: tasks in gang unschedulable
    lastTransitionTime: '2026-01-01T00:10:00Z'
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: k, uid: job-k, creationTimestamp: '2026-01-01T00:30:00Z', namespace: ml}
spec:
  schedulerName: volcano
  queue: b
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
status: {state: {phase: Pending, lastTransitionTime: '2026-01-01T00:10:00Z'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: k-job-k
  uid: podgroup-k
  creationTimestamp: '2026-01-01T00:30:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: k, uid: job-k, controller: true}]
spec: {queue: b, minMember: 1, minResources: {cpu: '1', nvidia.com/gpu: '8'}}
status:
  phase: Pending
  conditions:
  - type: Unschedulable
    status: 'True'
    reason: NotEnoughResources
    message: tasks in gang unschedulable
    lastTransitionTime: '2026-01-01T00:10:00Z'
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: n, uid: job-n, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  schedulerName: volcano
  queue: a
  minAvailable: 2
  tasks:
  - name: t0
    replicas: 2
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}
status: {state: {phase: Pending, lastTransitionTime: '2026-01-01T00:10:00Z'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: n-job-n
  uid: podgroup-n
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: n, uid: job-n, controller: true}]
spec: {queue: a, minMember: 2, minResources: {cpu: '2', nvidia.com/gpu: '16'}}
status:
  phase: Pending
  conditions:
  - type: Unschedulable
    status: 'True'
    reason: NotEnoughResources
    message: tasks in gang unschedulable
    lastTransitionTime: '2026-01-01T00:10:00Z'
---
apiVersion: v1
kind: Pod
metadata: {name: bare, uid: pod-bare, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 0/2 nodes are available
    lastTransitionTime: '2026-01-01T00:10:00Z'
