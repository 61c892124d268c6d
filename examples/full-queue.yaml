# A dump of a small cluster. The queue team-a is full, yet nothing runs in it. Try:
#   batchguard audit -f examples/full-queue.yaml
#   batchguard explain vcjob/next-train -f examples/full-queue.yaml
#   batchguard check -f examples/pretrain.yaml --dump examples/full-queue.yaml
#   batchguard capacity -f examples/full-queue.yaml
apiVersion: v1
kind: List
items:
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: { name: team-a, uid: 0b0e6f0c-0000-4000-8000-000000000001, creationTimestamp: "2025-12-01T09:00:00Z" }
    spec: { capability: { cpu: "8", nvidia.com/gpu: "16" } }
    status: { state: Open }

  # Its job ended three days ago, but the group was left behind.
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata:
      name: old-train
      namespace: research
      uid: 0b0e6f0c-0000-4000-8000-000000000002
      creationTimestamp: "2026-01-01T08:00:00Z"
      managedFields:
        - { manager: vc-scheduler, time: "2026-01-01T08:00:00Z", fieldsV1: { "f:status": { "f:phase": {} } } }
    spec: { queue: team-a, minMember: 2, minResources: { cpu: "8", nvidia.com/gpu: "16" } }
    status: { phase: Inqueue }

  # This job waits for the same queue.
  - apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata:
      name: next-train
      namespace: research
      uid: 0b0e6f0c-0000-4000-8000-000000000003
      creationTimestamp: "2026-01-04T08:00:00Z"
    spec:
      queue: team-a
      minAvailable: 2
      tasks:
        - name: worker
          replicas: 2
          template:
            spec:
              containers:
                - { name: main, image: example.com/train, resources: { limits: { cpu: "4", nvidia.com/gpu: "8" } } }
    status: { state: { phase: Pending } }
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata:
      name: next-train
      namespace: research
      uid: 0b0e6f0c-0000-4000-8000-000000000004
      creationTimestamp: "2026-01-04T08:00:00Z"
      ownerReferences:
        - apiVersion: batch.volcano.sh/v1alpha1
          kind: Job
          name: next-train
          uid: 0b0e6f0c-0000-4000-8000-000000000003
          controller: true
    spec: { queue: team-a, minMember: 2, minResources: { cpu: "8", nvidia.com/gpu: "16" } }
    status: { phase: Pending }
  - apiVersion: v1
    kind: Event
    metadata:
      name: next-train.1
      namespace: research
      uid: 0b0e6f0c-0000-4000-8000-000000000005
      creationTimestamp: "2026-01-04T08:59:00Z"
    involvedObject: { kind: PodGroup, name: next-train, namespace: research, uid: 0b0e6f0c-0000-4000-8000-000000000004 }
    type: Normal
    reason: Unschedulable
    message: queue resource quota insufficient

  - apiVersion: v1
    kind: Node
    metadata: { name: gpu-1, uid: 0b0e6f0c-0000-4000-8000-000000000011, labels: { pool: a100 } }
    status:
      allocatable: { cpu: "64", pods: "110", nvidia.com/gpu: "8" }
      conditions: [{ type: Ready, status: "True" }]
  - apiVersion: v1
    kind: Node
    metadata: { name: gpu-2, uid: 0b0e6f0c-0000-4000-8000-000000000012, labels: { pool: a100 } }
    status:
      allocatable: { cpu: "64", pods: "110", nvidia.com/gpu: "8" }
      conditions: [{ type: Ready, status: "True" }]
  - apiVersion: v1
    kind: Node
    metadata: { name: gpu-3, uid: 0b0e6f0c-0000-4000-8000-000000000013, labels: { pool: h100 } }
    status:
      allocatable: { cpu: "64", pods: "110", nvidia.com/gpu: "8" }
      conditions: [{ type: Ready, status: "True" }]
  - apiVersion: v1
    kind: Node
    metadata: { name: gpu-4, uid: 0b0e6f0c-0000-4000-8000-000000000014, labels: { pool: h100 } }
    status:
      allocatable: { cpu: "64", pods: "110", nvidia.com/gpu: "8" }
      conditions: [{ type: Ready, status: "True" }]
  - apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: { name: default, uid: 0b0e6f0c-0000-4000-8000-000000000020, creationTimestamp: "2025-12-01T09:00:00Z" }
    status: { state: Open }
  - apiVersion: v1
    kind: Pod
    metadata:
      name: notebook
      namespace: research
      uid: 0b0e6f0c-0000-4000-8000-000000000021
      creationTimestamp: "2026-01-04T06:00:00Z"
    spec:
      nodeName: gpu-1
      containers: [{ name: main, image: example.com/lab, resources: { limits: { cpu: "8", nvidia.com/gpu: "6" } } }]
    status: { phase: Running, conditions: [{ type: Ready, status: "True" }] }

# An empty list shows that its kind was read, and has no objects.
---
{ apiVersion: v1, kind: ResourceQuotaList, items: [] }
---
{ apiVersion: v1, kind: LimitRangeList, items: [] }
---
{ apiVersion: apps/v1, kind: ReplicaSetList, items: [] }
---
{ apiVersion: apps/v1, kind: StatefulSetList, items: [] }
---
{ apiVersion: apps/v1, kind: DaemonSetList, items: [] }
---
{ apiVersion: batch/v1, kind: JobList, items: [] }
---
{ apiVersion: batch/v1, kind: CronJobList, items: [] }
