# The job names the KAI queue dept-ml, which is the parent of team-vision, and KAI schedules only from leaf queues.
# Never|Blocked: explain job/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 186fc696, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: kai-scheduler, uid: d30c2075, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: kai-scheduler}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: 5398f3e7, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: kai-scheduler-default, namespace: kai-scheduler, uid: 0107514c, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: kai-scheduler-default}}
spec: {replicas: 1, selector: {matchLabels: {app: kai-scheduler-default}}, template: {metadata: {labels: {app: kai-scheduler-default}}, spec: {restartPolicy: Always, containers: [{name: scheduler, resources: {requests: {cpu: 250m, memory: 512Mi}}}]}}}
status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: kai-scheduler-default-6d8f7c9b54, namespace: kai-scheduler, uid: 36a4107f, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: kai-scheduler-default, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: kai-scheduler-default, uid: 0107514c, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app: kai-scheduler-default, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app: kai-scheduler-default, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, containers: [{name: scheduler, resources: {requests: {cpu: 250m, memory: 512Mi}}}]}}}
status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: kai-scheduler-default-6d8f7c9b54-x2k7q, namespace: kai-scheduler, uid: a57b94e9, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: kai-scheduler-default, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: kai-scheduler-default-6d8f7c9b54, uid: 36a4107f, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: scheduler, resources: {requests: {cpu: 250m, memory: 512Mi}}}], schedulerName: default-scheduler, nodeName: gpu-1}
status: {phase: Running, startTime: '2025-12-01T09:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}], containerStatuses: [{name: scheduler, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-01T09:00:00Z'}}}]}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: dept-ml, uid: b5ea313a, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 8, limit: -1, overQuotaWeight: 1}}}
status: {childQueues: [team-vision], requested: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}}
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata: {name: team-vision, uid: 9ad5936d, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {parentQueue: dept-ml, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 8, limit: -1, overQuotaWeight: 1}}}
status: {}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: research, uid: d04956c5, creationTimestamp: '2026-01-01T00:00:01Z', labels: {kai.scheduler/queue: dept-ml}}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: d04956c5}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: d04956c5, kai.scheduler/queue: dept-ml}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}
status: {startTime: '2026-01-01T00:00:01Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: train-w7n4s, namespace: research, uid: 0f6ee3b8, creationTimestamp: '2026-01-01T00:00:01Z', labels: {batch.kubernetes.io/controller-uid: d04956c5, kai.scheduler/queue: dept-ml}, annotations: {pod-group-name: pg-train-w7n4s-d04956c5-12f3-40d7-b046-8f6ed9377e05}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: d04956c5, controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: Unable to schedule pod, lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: scheduling.run.ai/v2alpha2
kind: PodGroup
metadata: {name: pg-train-w7n4s-d04956c5-12f3-40d7-b046-8f6ed9377e05, namespace: research, uid: b424c8ab, creationTimestamp: '2026-01-01T00:00:01Z', labels: {kai.scheduler/queue: dept-ml}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: d04956c5}]}
spec: {minMember: 1, queue: dept-ml, priorityClassName: train}
status: {resourcesStatus: {requested: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}}, schedulingConditions: [{type: UnschedulableOnNodePool, status: 'True', reason: Unschedulable, message: Unable to schedule podgroup, lastTransitionTime: '2026-01-01T00:00:02Z', nodePool: default}]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: train, uid: 7e2ef4a2, creationTimestamp: '2025-12-01T09:00:00Z'}
value: 50
---
apiVersion: v1
kind: Event
metadata: {name: train-w7n4s.1886abdf2d8dd437, namespace: research, uid: 14666fb6, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: train-w7n4s, uid: 0f6ee3b8}
type: Warning
reason: Unschedulable
source: {component: kai-scheduler}
lastTimestamp: '2026-01-01T00:59:50Z'
count: 3540
message: Unable to schedule pod
---
apiVersion: v1
kind: Event
metadata: {name: pg-train-w7n4s-d04956c5-12f3-40d7-b046-8f6ed9377e05.1886e6bd078043ee, namespace: research, uid: 88ec7402, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: scheduling.run.ai/v2alpha2, kind: PodGroup, namespace: research, name: pg-train-w7n4s-d04956c5-12f3-40d7-b046-8f6ed9377e05, uid: b424c8ab}
type: Normal
reason: Unschedulable
source: {component: kai-scheduler}
lastTimestamp: '2026-01-01T00:59:50Z'
count: 3540
message: Unable to schedule podgroup
