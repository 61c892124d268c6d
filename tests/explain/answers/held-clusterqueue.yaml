# The ClusterQueue rl has stopPolicy Hold. The job is fine, and creating it again only loses its place.
# Blocked: explain job/held -n rl --now=2026-12-29T05:27:53Z
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:40Z', labels: {kubernetes.io/hostname: gpu-4, pool: h100}, name: gpu-4, uid: b2a00dbc}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:41Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:27:39Z', labels: {app: held, kueue.x-k8s.io/queue-name: main}, name: held, namespace: rl, uid: 9a0b9928}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 9a0b9928}}, suspend: true, template: {metadata: {labels: {app: held, batch.kubernetes.io/controller-uid: 9a0b9928}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], restartPolicy: Never, schedulerName: default-scheduler}}}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:27:39Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}], ready: 0, terminating: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:27:36Z', labels: {app: inbroken, kueue.x-k8s.io/queue-name: broken}, name: inbroken, namespace: rl, uid: ff7b51e2}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: ff7b51e2}}, suspend: true, template: {metadata: {labels: {app: inbroken, batch.kubernetes.io/controller-uid: ff7b51e2}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], restartPolicy: Never, schedulerName: default-scheduler}}}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:27:36Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}], ready: 0, terminating: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {creationTimestamp: '2026-12-29T05:27:31Z', finalizers: [kueue.x-k8s.io/resource-in-use], name: broken, uid: 81f2c165}
spec: {namespaceSelector: {}, preemption: {borrowWithinCohort: {policy: Never}, reclaimWithinCohort: Never, withinClusterQueue: Never}, queueingStrategy: BestEffortFIFO, resourceGroups: [{coveredResources: [cpu, memory, nvidia.com/gpu], flavors: [{name: h10o, resources: [{name: cpu, nominalQuota: '9'}, {name: memory, nominalQuota: 76Gi}, {name: nvidia.com/gpu, nominalQuota: '2'}]}]}], stopPolicy: None}
status: {admittedWorkloads: 0, conditions: [{lastTransitionTime: '2026-12-29T05:27:31Z', message: 'Can''t admit new workloads: references missing ResourceFlavor(s): h10o.', reason: FlavorNotFound, status: 'False', type: Active}], pendingWorkloads: 1, reservingWorkloads: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', finalizers: [kueue.x-k8s.io/resource-in-use], name: rl, uid: c951b11a}
spec: {cohortName: research, namespaceSelector: {}, preemption: {borrowWithinCohort: {policy: Never}, reclaimWithinCohort: Never, withinClusterQueue: Never}, queueingStrategy: StrictFIFO, resourceGroups: [{coveredResources: [cpu, memory, nvidia.com/gpu], flavors: [{name: h100, resources: [{name: cpu, nominalQuota: '96'}, {name: memory, nominalQuota: 768Gi}, {name: nvidia.com/gpu, nominalQuota: '12'}]}]}], stopPolicy: Hold}
status: {admittedWorkloads: 2, conditions: [{lastTransitionTime: '2026-12-29T05:27:36Z', message: 'Can''t admit new workloads: is stopped.', reason: Stopped, status: 'False', type: Active}], pendingWorkloads: 1, reservingWorkloads: 2}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {creationTimestamp: '2026-12-29T05:27:31Z', name: broken, namespace: rl, uid: a43d1dac}
spec: {clusterQueue: broken, stopPolicy: None}
status: {admittedWorkloads: 0, conditions: [{lastTransitionTime: '2026-12-29T05:27:31Z', message: Can't submit new workloads to clusterQueue, reason: ClusterQueueIsInactive, status: 'False', type: Active}], pendingWorkloads: 1, reservingWorkloads: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', name: main, namespace: rl, uid: c4bb8fd5}
spec: {clusterQueue: rl, stopPolicy: None}
status: {admittedWorkloads: 2, conditions: [{lastTransitionTime: '2026-12-29T05:27:37Z', message: Can't submit new workloads to clusterQueue, reason: ClusterQueueIsInactive, status: 'False', type: Active}], pendingWorkloads: 1, reservingWorkloads: 2}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', finalizers: [kueue.x-k8s.io/resource-in-use], name: h100, uid: 9c2730db}
spec: {nodeLabels: {pool: h100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {creationTimestamp: '2026-12-29T05:27:39Z', finalizers: [kueue.x-k8s.io/resource-in-use], labels: {kueue.x-k8s.io/job-uid: 9a0b9928}, name: job-held-f963c, namespace: rl, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: held, uid: 9a0b9928}], uid: 419618cf}
spec: {active: true, podSets: [{count: 1, name: main, template: {metadata: {labels: {app: held}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], restartPolicy: Never, schedulerName: default-scheduler}}, topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}}], priority: 0, queueName: main}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:27:39Z', message: ClusterQueue rl is inactive, reason: Suspended, status: 'False', type: QuotaReserved}, {lastTransitionTime: '2026-12-29T05:27:39Z', message: The workload has no reservation, reason: NoReservation, status: 'False', type: Admitted}, {lastTransitionTime: '2026-12-29T05:27:39Z', message: Not all pods are ready or succeeded, reason: WaitForStart, status: 'False', type: PodsReady}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {creationTimestamp: '2026-12-29T05:27:36Z', finalizers: [kueue.x-k8s.io/resource-in-use], labels: {kueue.x-k8s.io/job-uid: ff7b51e2}, name: job-inbroken-1c53d, namespace: rl, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: inbroken, uid: ff7b51e2}], uid: dd4bdf07}
spec: {active: true, podSets: [{count: 1, name: main, template: {metadata: {labels: {app: inbroken}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], restartPolicy: Never, schedulerName: default-scheduler}}, topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}}], priority: 0, queueName: broken}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:27:36Z', message: ClusterQueue broken is inactive, reason: Suspended, status: 'False', type: QuotaReserved}, {lastTransitionTime: '2026-12-29T05:27:36Z', message: The workload has no reservation, reason: NoReservation, status: 'False', type: Admitted}, {lastTransitionTime: '2026-12-29T05:27:36Z', message: Not all pods are ready or succeeded, reason: WaitForStart, status: 'False', type: PodsReady}]}
