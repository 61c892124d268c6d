# The only flavor of the idle ClusterQueue, fast-nodes, has the taint example.com/dedicated=serving:NoSchedule, which
# the job does not tolerate.
# Never: explain job/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 875f59fa, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: f4692a9e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true', example.com/pool: fast}}
spec: {taints: [{key: example.com/dedicated, value: serving, effect: NoSchedule}]}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: fast-nodes, uid: '06e12600', creationTimestamp: '2025-12-01T09:00:00Z', finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {nodeLabels: {example.com/pool: fast}, nodeTaints: [{key: example.com/dedicated, value: serving, effect: NoSchedule}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: shared-pool, uid: 0c2ae595, creationTimestamp: '2025-12-01T09:00:00Z', finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {namespaceSelector: {}, queueingStrategy: BestEffortFIFO, stopPolicy: None, resourceGroups: [{coveredResources: [cpu, memory, nvidia.com/gpu], flavors: [{name: fast-nodes, resources: [{name: cpu, nominalQuota: '64'}, {name: memory, nominalQuota: 256Gi}, {name: nvidia.com/gpu, nominalQuota: '8'}]}]}]}
status: {pendingWorkloads: 1, reservingWorkloads: 0, admittedWorkloads: 0, conditions: [{type: Active, status: 'True', reason: Ready, message: Can admit new workloads, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team, namespace: research, uid: 9b8dedf9, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {clusterQueue: shared-pool, stopPolicy: None}
status: {pendingWorkloads: 1, reservingWorkloads: 0, admittedWorkloads: 0, conditions: [{type: Active, status: 'True', reason: Ready, message: Can submit new workloads to localQueue, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: research, uid: ff04b506, creationTimestamp: '2026-01-01T00:00:02Z', labels: {kueue.x-k8s.io/queue-name: team}}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, suspend: true, selector: {matchLabels: {batch.kubernetes.io/controller-uid: ff04b506}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: ff04b506}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}
status: {ready: 0, conditions: [{type: Suspended, status: 'True', reason: JobSuspended, message: Job suspended, lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: train.1886974d15fb985d, namespace: research, uid: 091d453a, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: research, name: train, uid: ff04b506}
type: Normal
reason: Suspended
source: {component: job-controller}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: Job suspended
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: job-train-ff04b, namespace: research, uid: 8a79a91a, creationTimestamp: '2026-01-01T00:00:02Z', labels: {kueue.x-k8s.io/job-uid: ff04b506}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: ff04b506, controller: true}], finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {active: true, queueName: team, priority: 0, podSets: [{name: main, count: 1, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}]}
status: {conditions: [{type: QuotaReserved, status: 'False', reason: NoMatchingFlavor, message: 'couldn''t assign flavors to pod set main: untolerated taint {example.com/dedicated serving NoSchedule <nil>} in flavor fast-nodes', lastTransitionTime: '2026-01-01T00:00:02Z'}], resourceRequests: [{name: main, resources: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}}]}
---
apiVersion: v1
kind: Event
metadata: {name: train.1886d7d00fdb08fe, namespace: research, uid: c4018499, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: research, name: train, uid: ff04b506}
type: Normal
reason: CreatedWorkload
source: {component: batch/job-kueue-controller}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: 'Created Workload: research/job-train-ff04b'
---
apiVersion: v1
kind: Event
metadata: {name: job-train-ff04b.1886ad3616341d05, namespace: research, uid: f5d57025, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, namespace: research, name: job-train-ff04b, uid: 8a79a91a}
type: Warning
reason: NoMatchingFlavor
source: {component: kueue-admission}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: 'couldn''t assign flavors to pod set main: untolerated taint {example.com/dedicated serving NoSchedule <nil>} in flavor fast-nodes'
---
apiVersion: v1
kind: PodList
items: []
