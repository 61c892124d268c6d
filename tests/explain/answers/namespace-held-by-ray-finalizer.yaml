# The namespace waits for the RayCluster feature-store, whose Redis cleanup finalizer needs a Job that KubeRay, though
# it runs, may not create in a terminating namespace.
# Blocked: explain namespace/ray-lab -n ray-lab --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: ray-lab, uid: ced10aa0, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: ray-lab}, deletionTimestamp: '2026-01-01T00:00:00Z'}
spec: {finalizers: [kubernetes]}
status: {phase: Terminating, conditions: [{type: NamespaceDeletionDiscoveryFailure, status: 'False', reason: ResourcesDiscovered, message: All resources successfully discovered, lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: NamespaceDeletionGroupVersionParsingFailure, status: 'False', reason: ParsedGroupVersions, message: All legacy kube types successfully parsed, lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: NamespaceDeletionContentFailure, status: 'False', reason: ContentDeleted, message: 'All content successfully deleted, may be waiting on finalization', lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: NamespaceContentRemaining, status: 'True', reason: SomeResourcesRemain, message: 'Some resources are remaining: rayclusters.ray.io has 1 resource instances', lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: NamespaceFinalizersRemaining, status: 'True', reason: SomeFinalizersRemain, message: 'Some content in the namespace has finalizers remaining: ray.io/gcs-ft-redis-cleanup-finalizer in 1 resource instances', lastTransitionTime: '2026-01-01T00:00:06Z'}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: ray-system, uid: 1309c911, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: ray-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: 378f66e7, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: kuberay-operator, namespace: ray-system, uid: 7b250989, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: kuberay-operator}}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: kuberay-operator}}, template: {metadata: {labels: {app.kubernetes.io/name: kuberay-operator}}, spec: {restartPolicy: Always, containers: [{name: kuberay-operator, resources: {requests: {cpu: 100m, memory: 512Mi}}}]}}}
status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: kuberay-operator-6d8f7c9b54, namespace: ray-system, uid: 9d49cffe, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: kuberay-operator, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: kuberay-operator, uid: 7b250989, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: kuberay-operator, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app.kubernetes.io/name: kuberay-operator, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, containers: [{name: kuberay-operator, resources: {requests: {cpu: 100m, memory: 512Mi}}}]}}}
status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: kuberay-operator-6d8f7c9b54-x2k7q, namespace: ray-system, uid: 3ad4e4a6, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: kuberay-operator, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: kuberay-operator-6d8f7c9b54, uid: 9d49cffe, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: kuberay-operator, resources: {requests: {cpu: 100m, memory: 512Mi}}}], schedulerName: default-scheduler, nodeName: gpu-1}
status: {phase: Running, startTime: '2025-12-01T09:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}], containerStatuses: [{name: kuberay-operator, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-01T09:00:00Z'}}}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: ray-operator-leader, namespace: ray-system, uid: 6749da2e, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {holderIdentity: kuberay-operator-6d8f7c9b54-x2k7q_ec27a92f-f61a-4a9c-99e4-5dd276dd0d15, leaseDurationSeconds: 15, acquireTime: '2025-12-01T09:00:00.000000Z', renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: feature-store, namespace: ray-lab, uid: 99eab3e0, creationTimestamp: '2025-12-20T10:00:00Z', deletionTimestamp: '2026-01-01T00:00:05Z', deletionGracePeriodSeconds: 0, finalizers: [ray.io/gcs-ft-redis-cleanup-finalizer]}
spec: {rayVersion: 2.50.0, gcsFaultToleranceOptions: {redisAddress: 'redis.example.com:6379'}, headGroupSpec: {rayStartParams: {}, template: {spec: {containers: [{name: ray-head, resources: {requests: {cpu: '2', memory: 8Gi}}}]}}}, workerGroupSpecs: [{groupName: gpu, replicas: 1, minReplicas: 1, maxReplicas: 1, rayStartParams: {}, template: {spec: {containers: [{name: ray-worker, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}]}
status: {state: ready, desiredWorkerReplicas: 1, readyWorkerReplicas: 1, availableWorkerReplicas: 1, desiredGPU: '8', conditions: [{type: HeadPodReady, status: 'True', reason: HeadPodRunningAndReady, message: '', lastTransitionTime: '2025-12-20T10:01:00Z'}, {type: RayClusterProvisioned, status: 'True', reason: AllPodRunningAndReadyFirstTime, message: All Ray Pods are ready for the first time, lastTransitionTime: '2025-12-20T10:01:00Z'}]}
