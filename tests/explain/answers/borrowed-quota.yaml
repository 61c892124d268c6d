# The job dpo is within its queue's own quota, and waits because nlp/llama-sft borrows 4 GPUs, which rl does not
# reclaim.
# Waiting: explain job/dpo -n rl --now=2026-12-29T05:25:37Z
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:40Z', labels: {kubernetes.io/hostname: gpu-4, pool: h100}, name: gpu-4, uid: b2a00dbc}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:41Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:40Z', labels: {kubernetes.io/hostname: gpu-5, pool: h100}, name: gpu-5, uid: 66c84ad8}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:41Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:24:41Z', labels: {kubernetes.io/hostname: gpu-6, pool: h100}, name: gpu-6, uid: 4f49db8f}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:24:41Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {kueue.x-k8s.io/workload: job-llama-sft-53d56}, creationTimestamp: '2026-12-29T05:24:55Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: llama-sft, batch.kubernetes.io/controller-uid: b4cea2ec, kueue.x-k8s.io/cluster-queue-name: nlp, kueue.x-k8s.io/local-queue-name: main, kueue.x-k8s.io/podset: main}, name: llama-sft-9d4qv, namespace: nlp, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: llama-sft, uid: b4cea2ec}], uid: e036c5de}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], nodeName: gpu-6, nodeSelector: {pool: h100}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:56Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:24:56Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:24:56Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:24:55Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:24:56Z'}}}], phase: Running, startTime: '2026-12-29T05:24:56Z'}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {kueue.x-k8s.io/workload: job-llama-sft-53d56}, creationTimestamp: '2026-12-29T05:24:55Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: llama-sft, batch.kubernetes.io/controller-uid: b4cea2ec, kueue.x-k8s.io/cluster-queue-name: nlp, kueue.x-k8s.io/local-queue-name: main, kueue.x-k8s.io/podset: main}, name: llama-sft-jlkw9, namespace: nlp, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: llama-sft, uid: b4cea2ec}], uid: '73135000'}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], nodeName: gpu-4, nodeSelector: {pool: h100}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:56Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:24:56Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:24:56Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:24:55Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:24:56Z'}}}], phase: Running, startTime: '2026-12-29T05:24:56Z'}
---
apiVersion: v1
kind: Pod
metadata: {annotations: {kueue.x-k8s.io/workload: job-ppo-1792b}, creationTimestamp: '2026-12-29T05:24:59Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: ppo, batch.kubernetes.io/controller-uid: e8123287, kueue.x-k8s.io/cluster-queue-name: rl, kueue.x-k8s.io/local-queue-name: main, kueue.x-k8s.io/podset: main}, name: ppo-6ch4f, namespace: rl, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: ppo, uid: e8123287}], uid: df08e46b}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}}}], nodeName: gpu-5, nodeSelector: {pool: h100}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:24:59Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:24:59Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:24:59Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:24:59Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:24:59Z'}}}], phase: Running, startTime: '2026-12-29T05:24:59Z'}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:24:55Z', labels: {app: llama-sft, kueue.x-k8s.io/queue-name: main}, name: llama-sft, namespace: nlp, uid: b4cea2ec}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 2, parallelism: 2, selector: {matchLabels: {batch.kubernetes.io/controller-uid: b4cea2ec}}, suspend: false, template: {metadata: {annotations: {kueue.x-k8s.io/workload: job-llama-sft-53d56}, labels: {app: llama-sft, batch.kubernetes.io/controller-uid: b4cea2ec, kueue.x-k8s.io/cluster-queue-name: nlp, kueue.x-k8s.io/local-queue-name: main, kueue.x-k8s.io/podset: main}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], nodeSelector: {pool: h100}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 2, conditions: [{lastTransitionTime: '2026-12-29T05:24:55Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}], ready: 2, startTime: '2026-12-29T05:24:55Z', terminating: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:25:04Z', labels: {app: dpo, kueue.x-k8s.io/queue-name: main}, name: dpo, namespace: rl, uid: 72b9e926}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 72b9e926}}, suspend: true, template: {metadata: {labels: {app: dpo, batch.kubernetes.io/controller-uid: 72b9e926}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], restartPolicy: Never, schedulerName: default-scheduler}}}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:25:04Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}], ready: 0, terminating: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:24:58Z', labels: {app: ppo, kueue.x-k8s.io/queue-name: main}, name: ppo, namespace: rl, uid: e8123287}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: e8123287}}, suspend: false, template: {metadata: {annotations: {kueue.x-k8s.io/workload: job-ppo-1792b}, labels: {app: ppo, batch.kubernetes.io/controller-uid: e8123287, kueue.x-k8s.io/cluster-queue-name: rl, kueue.x-k8s.io/local-queue-name: main, kueue.x-k8s.io/podset: main}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}}}], nodeSelector: {pool: h100}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 1, conditions: [{lastTransitionTime: '2026-12-29T05:24:59Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}], ready: 1, startTime: '2026-12-29T05:24:59Z', terminating: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', finalizers: [kueue.x-k8s.io/resource-in-use], name: nlp, uid: b21bc6dc}
spec: {cohortName: research, namespaceSelector: {}, preemption: {borrowWithinCohort: {policy: Never}, reclaimWithinCohort: Never, withinClusterQueue: Never}, queueingStrategy: BestEffortFIFO, resourceGroups: [{coveredResources: [cpu, memory, nvidia.com/gpu], flavors: [{name: h100, resources: [{name: cpu, nominalQuota: '96'}, {name: memory, nominalQuota: 768Gi}, {name: nvidia.com/gpu, nominalQuota: '12'}]}]}], stopPolicy: None}
status: {admittedWorkloads: 1, conditions: [{lastTransitionTime: '2026-12-29T05:24:42Z', message: Can admit new workloads, reason: Ready, status: 'True', type: Active}], pendingWorkloads: 2, reservingWorkloads: 1}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', finalizers: [kueue.x-k8s.io/resource-in-use], name: rl, uid: c951b11a}
spec: {cohortName: research, namespaceSelector: {}, preemption: {borrowWithinCohort: {policy: Never}, reclaimWithinCohort: Never, withinClusterQueue: Never}, queueingStrategy: StrictFIFO, resourceGroups: [{coveredResources: [cpu, memory, nvidia.com/gpu], flavors: [{name: h100, resources: [{name: cpu, nominalQuota: '96'}, {name: memory, nominalQuota: 768Gi}, {name: nvidia.com/gpu, nominalQuota: '12'}]}]}], stopPolicy: None}
status: {admittedWorkloads: 1, conditions: [{lastTransitionTime: '2026-12-29T05:24:42Z', message: Can admit new workloads, reason: Ready, status: 'True', type: Active}], pendingWorkloads: 2, reservingWorkloads: 1}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', name: main, namespace: nlp, uid: 19c3fb30}
spec: {clusterQueue: nlp, stopPolicy: None}
status: {admittedWorkloads: 1, conditions: [{lastTransitionTime: '2026-12-29T05:24:42Z', message: Can submit new workloads to localQueue, reason: Ready, status: 'True', type: Active}], pendingWorkloads: 2, reservingWorkloads: 1}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', name: main, namespace: rl, uid: c4bb8fd5}
spec: {clusterQueue: rl, stopPolicy: None}
status: {admittedWorkloads: 1, conditions: [{lastTransitionTime: '2026-12-29T05:24:42Z', message: Can submit new workloads to localQueue, reason: Ready, status: 'True', type: Active}], pendingWorkloads: 2, reservingWorkloads: 1}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {creationTimestamp: '2026-12-29T05:24:42Z', finalizers: [kueue.x-k8s.io/resource-in-use], name: h100, uid: 9c2730db}
spec: {nodeLabels: {pool: h100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {creationTimestamp: '2026-12-29T05:24:55Z', finalizers: [kueue.x-k8s.io/resource-in-use], labels: {kueue.x-k8s.io/job-uid: b4cea2ec}, name: job-llama-sft-53d56, namespace: nlp, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: llama-sft, uid: b4cea2ec}], uid: 2d758803}
spec: {active: true, podSets: [{count: 2, name: main, template: {metadata: {labels: {app: llama-sft}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], restartPolicy: Never, schedulerName: default-scheduler}}, topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}}], priority: 0, queueName: main}
status: {admission: {clusterQueue: nlp, podSetAssignments: [{count: 2, flavors: {cpu: h100, memory: h100, nvidia.com/gpu: h100}, name: main, resourceUsage: {cpu: '2', memory: 8Gi, nvidia.com/gpu: '16'}}]}, conditions: [{lastTransitionTime: '2026-12-29T05:24:56Z', message: All pods reached readiness and the workload is running, reason: Started, status: 'True', type: PodsReady}, {lastTransitionTime: '2026-12-29T05:24:55Z', message: Quota reserved in ClusterQueue nlp, reason: QuotaReserved, status: 'True', type: QuotaReserved}, {lastTransitionTime: '2026-12-29T05:24:55Z', message: The workload is admitted, reason: Admitted, status: 'True', type: Admitted}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {creationTimestamp: '2026-12-29T05:25:04Z', finalizers: [kueue.x-k8s.io/resource-in-use], labels: {kueue.x-k8s.io/job-uid: 72b9e926}, name: job-dpo-b2729, namespace: rl, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: dpo, uid: 72b9e926}], uid: 78fdc355}
spec: {active: true, podSets: [{count: 1, name: main, template: {metadata: {labels: {app: dpo}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], restartPolicy: Never, schedulerName: default-scheduler}}, topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}}], priority: 0, queueName: main}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:25:04Z', message: 'couldn''t assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor h100, 4 more needed', reason: WaitingForQuota, status: 'False', type: QuotaReserved}, {lastTransitionTime: '2026-12-29T05:25:04Z', message: The workload has no reservation, reason: NoReservation, status: 'False', type: Admitted}, {lastTransitionTime: '2026-12-29T05:25:04Z', message: Not all pods are ready or succeeded, reason: WaitForStart, status: 'False', type: PodsReady}], resourceRequests: [{name: main, resources: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {creationTimestamp: '2026-12-29T05:24:58Z', finalizers: [kueue.x-k8s.io/resource-in-use], labels: {kueue.x-k8s.io/job-uid: e8123287}, name: job-ppo-1792b, namespace: rl, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: ppo, uid: e8123287}], uid: 0c0a402a}
spec: {active: true, podSets: [{count: 1, name: main, template: {metadata: {labels: {app: ppo}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}}}], restartPolicy: Never, schedulerName: default-scheduler}}, topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}}], priority: 0, queueName: main}
status: {admission: {clusterQueue: rl, podSetAssignments: [{count: 1, flavors: {cpu: h100, memory: h100, nvidia.com/gpu: h100}, name: main, resourceUsage: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}}]}, conditions: [{lastTransitionTime: '2026-12-29T05:24:58Z', message: Quota reserved in ClusterQueue rl, reason: QuotaReserved, status: 'True', type: QuotaReserved}, {lastTransitionTime: '2026-12-29T05:24:58Z', message: The workload is admitted, reason: Admitted, status: 'True', type: Admitted}, {lastTransitionTime: '2026-12-29T05:24:59Z', message: All pods reached readiness and the workload is running, reason: Started, status: 'True', type: PodsReady}]}
