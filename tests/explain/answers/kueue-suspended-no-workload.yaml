# Kueue's webhook gave the job the queue default and suspended it, but the namespace analytics lacks the label that
# managedJobsNamespaceSelector asks for, so Kueue makes no Workload and never resumes it.
# Blocked: explain job/rollup -n analytics --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: analytics, uid: 067a828d, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: analytics}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: training, uid: b7e8d1e7, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: training, example.com/queued: 'true'}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: kueue-system, uid: 8c6e7b91, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: kueue-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: a26bc9cb, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '32', memory: 128Gi, pods: '110'}, allocatable: {cpu: '32', memory: 128Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kueue-manager-config, namespace: kueue-system, uid: 9b58afa2, creationTimestamp: '2025-12-01T09:00:00Z'}
data: {controller_manager_config.yaml: "apiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\nleaderElection: { leaderElect: true, resourceName: c1f6bfd2.kueue.x-k8s.io }\nmanagedJobsNamespaceSelector:\n  matchLabels: { example.com/queued: \"true\" }\nintegrations: { frameworks: [batch/job] }\n"}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: kueue-controller-manager, namespace: kueue-system, uid: '9973e490', creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: kueue, control-plane: controller-manager}}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: kueue, control-plane: controller-manager}}, template: {metadata: {labels: {app.kubernetes.io/name: kueue, control-plane: controller-manager}}, spec: {restartPolicy: Always, volumes: [{name: manager-config, configMap: {name: kueue-manager-config}}], containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 512Mi}}}]}}}
status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: kueue-controller-manager-6d8f7c9b54, namespace: kueue-system, uid: f5aee48a, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: kueue, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: kueue-controller-manager, uid: '9973e490', controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: kueue, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app.kubernetes.io/name: kueue, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, volumes: [{name: manager-config, configMap: {name: kueue-manager-config}}], containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 512Mi}}}]}}}
status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: kueue-controller-manager-6d8f7c9b54-x2k7q, namespace: kueue-system, uid: c9da7ed4, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: kueue, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: kueue-controller-manager-6d8f7c9b54, uid: f5aee48a, controller: true}]}
spec: {restartPolicy: Always, volumes: [{name: manager-config, configMap: {name: kueue-manager-config}}], containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 512Mi}}}], schedulerName: default-scheduler, nodeName: cpu-1}
status: {phase: Running, startTime: '2025-12-01T09:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}], containerStatuses: [{name: manager, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-01T09:00:00Z'}}}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: c1f6bfd2.kueue.x-k8s.io, namespace: kueue-system, uid: d5a112e1, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {holderIdentity: kueue-controller-manager-6d8f7c9b54-x2k7q_24f4040b-e001-40d8-8dfc-d18c28693c7e, leaseDurationSeconds: 15, acquireTime: '2025-12-01T09:00:00.000000Z', renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard, uid: 9c4ceff6, creationTimestamp: '2025-12-01T09:00:00Z', finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: shared-pool, uid: d20df6ce, creationTimestamp: '2025-12-01T09:00:00Z', finalizers: [kueue.x-k8s.io/resource-in-use]}
spec: {namespaceSelector: {}, queueingStrategy: BestEffortFIFO, stopPolicy: None, resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: standard, resources: [{name: cpu, nominalQuota: '30'}, {name: memory, nominalQuota: 120Gi}]}]}]}
status: {pendingWorkloads: 0, reservingWorkloads: 0, admittedWorkloads: 0, conditions: [{type: Active, status: 'True', reason: Ready, message: Can admit new workloads, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: default, namespace: analytics, uid: 8d998c6a, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {clusterQueue: shared-pool, stopPolicy: None}
status: {pendingWorkloads: 0, reservingWorkloads: 0, admittedWorkloads: 0, conditions: [{type: Active, status: 'True', reason: Ready, message: Can submit new workloads to localQueue, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: rollup, namespace: analytics, uid: 2e8b1dd4, creationTimestamp: '2026-01-01T00:00:02Z', labels: {kueue.x-k8s.io/queue-name: default}}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, suspend: true, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 2e8b1dd4}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 2e8b1dd4}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '2', memory: 4Gi}}}]}}}
status: {ready: 0, conditions: [{type: Suspended, status: 'True', reason: JobSuspended, message: Job suspended, lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: rollup.1886fabedc0745af, namespace: analytics, uid: a8b2e2a6, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: analytics, name: rollup, uid: 2e8b1dd4}
type: Normal
reason: Suspended
source: {component: job-controller}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: Job suspended
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadList
items: []
