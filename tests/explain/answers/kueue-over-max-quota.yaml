# The Job train asks for 16 GPUs, and its ClusterQueue has 8 and may borrow only 4, so it can never be admitted.
# Never: explain job/train -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: fa000004, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: kueue-system, uid: fa000008, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml, uid: fa000012, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: vision, uid: fa000015, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: node-1, uid: fa000001, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-1}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-2, uid: fa000002, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-2}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-3, uid: fa000003, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-3}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system, uid: fa000005, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-scheduler-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-controller-manager, namespace: kube-system, uid: fa000006, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-controller-manager-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: dns, namespace: kube-system, uid: fa000007, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Always, containers: [{name: main}]}
status: {phase: Running, startTime: '2025-12-02T01:00:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-02T01:00:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-02T01:00:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-02T01:00:05Z'}}}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: c1f6bfd2.kueue.x-k8s.io, namespace: kueue-system, uid: fa000009, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kueue-controller-manager-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: standard, uid: fa000010, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team-a, uid: fa000011, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {cohortName: gpus, namespaceSelector: {}, queueingStrategy: BestEffortFIFO, preemption: {reclaimWithinCohort: Never, withinClusterQueue: Never}, resourceGroups: [{coveredResources: [cpu, nvidia.com/gpu], flavors: [{name: standard, resources: [{name: cpu, nominalQuota: '64'}, {name: nvidia.com/gpu, nominalQuota: '8', borrowingLimit: '4'}]}]}]}
status: {conditions: [{type: Active, status: 'True', reason: Ready, message: Can admit new workloads, lastTransitionTime: '2025-12-02T01:00:00Z'}], pendingWorkloads: 1, reservingWorkloads: 0, admittedWorkloads: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main, namespace: ml, uid: fa000013, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {clusterQueue: team-a}
status: {conditions: [{type: Active, status: 'True', reason: Ready, message: Can submit new workloads to localQueue, lastTransitionTime: '2025-12-02T01:00:00Z'}], pendingWorkloads: 1, reservingWorkloads: 0, admittedWorkloads: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team-b, uid: fa000014, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {cohortName: gpus, namespaceSelector: {}, queueingStrategy: BestEffortFIFO, preemption: {reclaimWithinCohort: Never, withinClusterQueue: Never}, resourceGroups: [{coveredResources: [cpu, nvidia.com/gpu], flavors: [{name: standard, resources: [{name: cpu, nominalQuota: '64'}, {name: nvidia.com/gpu, nominalQuota: '16'}]}]}]}
status: {conditions: [{type: Active, status: 'True', reason: Ready, message: Can admit new workloads, lastTransitionTime: '2025-12-02T01:00:00Z'}], pendingWorkloads: 0, reservingWorkloads: 0, admittedWorkloads: 0}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main, namespace: vision, uid: fa000016, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {clusterQueue: team-b}
status: {conditions: [{type: Active, status: 'True', reason: Ready, message: Can submit new workloads to localQueue, lastTransitionTime: '2025-12-02T01:00:00Z'}], pendingWorkloads: 0, reservingWorkloads: 0, admittedWorkloads: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml, uid: fa000017, creationTimestamp: '2026-01-01T00:30:00Z', labels: {kueue.x-k8s.io/queue-name: main}}
spec: {parallelism: 2, completions: 2, backoffLimit: 6, suspend: true, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fa000017}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fa000017}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}
status: {conditions: [{type: Suspended, status: 'True', reason: JobSuspended, message: Job suspended, lastTransitionTime: '2026-01-01T00:30:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: job-train-1a2b3, namespace: ml, uid: fa000018, creationTimestamp: '2026-01-01T00:30:00Z', labels: {kueue.x-k8s.io/job-uid: fa000017}, finalizers: [kueue.x-k8s.io/resource-in-use], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: fa000017, controller: true}]}
spec: {active: true, queueName: main, priority: 0, podSets: [{name: main, count: 2, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}]}
status: {conditions: [{type: QuotaReserved, status: 'False', reason: ExceedsMaxQuota, message: 'couldn''t assign flavors to pod set main: insufficient quota for nvidia.com/gpu in flavor standard, previously considered podsets requests (0) + current podset request (16) > maximum capacity (12)', lastTransitionTime: '2026-01-01T00:30:00Z'}], resourceRequests: [{name: main, resources: {cpu: '8', nvidia.com/gpu: '16'}}]}
