# The ClusterQueue shared-pool does not cover ephemeral-storage, which the LimitRange container-defaults adds to every
# container, so Kueue never admits the job.
# Never|Blocked: explain job/tokenize -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 6d2f2997, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: 9530a528, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '32', memory: 128Gi, pods: '110', ephemeral-storage: 400Gi}, allocatable: {cpu: '32', memory: 128Gi, pods: '110', ephemeral-storage: 400Gi}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: container-defaults, namespace: research, uid: 3eed66d8, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {limits: [{type: Container, default: {ephemeral-storage: 2Gi}, defaultRequest: {ephemeral-storage: 1Gi}}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard, uid: d102d73f, creationTimestamp: '2025-12-01T09:00:00Z', finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: shared-pool, uid: 3ada7333, creationTimestamp: '2025-12-01T09:00:00Z', finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {namespaceSelector: {}, queueingStrategy: BestEffortFIFO, stopPolicy: None, resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: standard, resources: [{name: cpu, nominalQuota: '32'}, {name: memory, nominalQuota: 128Gi}]}]}]}
status: {pendingWorkloads: 1, reservingWorkloads: 0, admittedWorkloads: 0, conditions: [{type: Active, status: 'True', reason: Ready, message: Can admit new workloads, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: research, uid: f9196dd0, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {clusterQueue: shared-pool, stopPolicy: None}
status: {pendingWorkloads: 1, reservingWorkloads: 0, admittedWorkloads: 0, conditions: [{type: Active, status: 'True', reason: Ready, message: Can submit new workloads to localQueue, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: tokenize, namespace: research, uid: 6f2f2536, creationTimestamp: '2026-01-01T00:00:02Z', labels: {kueue.x-k8s.io/queue-name: team}}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, suspend: true, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 6f2f2536}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 6f2f2536}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', memory: 8Gi}}}]}}}
status: {ready: 0, conditions: [{type: Suspended, status: 'True', reason: JobSuspended, message: Job suspended, lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: tokenize.18864780c05deb6c, namespace: research, uid: c73a6f1a, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: research, name: tokenize, uid: 6f2f2536}
type: Normal
reason: Suspended
source: {component: job-controller}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: Job suspended
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: job-tokenize-6f2f2, namespace: research, uid: 4d35ebb9, creationTimestamp: '2026-01-01T00:00:02Z', labels: {kueue.x-k8s.io/job-uid: 6f2f2536}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: tokenize, uid: 6f2f2536, controller: true}], finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {active: true, queueName: team, priority: 0, podSets: [{name: main, count: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', memory: 8Gi}}}]}}}]}
status: {conditions: [{type: QuotaReserved, status: 'False', reason: NoMatchingFlavor, message: 'couldn''t assign flavors to pod set main: resource ephemeral-storage unavailable in ClusterQueue', lastTransitionTime: '2026-01-01T00:00:02Z'}], resourceRequests: [{name: main, resources: {cpu: '4', memory: 8Gi, ephemeral-storage: 1Gi}}]}
---
apiVersion: v1
kind: Event
metadata: {name: tokenize.18868a9e8250f200, namespace: research, uid: 40ce8c41, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: research, name: tokenize, uid: 6f2f2536}
type: Normal
reason: CreatedWorkload
source: {component: batch/job-kueue-controller}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: 'Created Workload: research/job-tokenize-6f2f2'
---
apiVersion: v1
kind: Event
metadata: {name: job-tokenize-6f2f2.1886374ab281cfb4, namespace: research, uid: 9e4dff4e, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, namespace: research, name: job-tokenize-6f2f2, uid: 4d35ebb9}
type: Warning
reason: NoMatchingFlavor
source: {component: kueue-admission}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: 'couldn''t assign flavors to pod set main: resource ephemeral-storage unavailable in ClusterQueue'
---
apiVersion: v1
kind: PodList
items: []
