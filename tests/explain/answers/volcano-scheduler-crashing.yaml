# Volcano's scheduler, the pod of the Deployment volcano-scheduler, exits with code 2 at every start, so nobody looks
# at the job's group although the node is idle.
# Blocked: explain vcjob/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 26444f8c-59e2-41da-8f7f-4fea34f14b8e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: volcano-system, uid: 654cb40e-832d-48fb-a8d7-4775099953c8, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: volcano-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: ac491c1d-f6f1-4575-b261-95a9df5a52c1, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: kube-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system, uid: 94f45d4e-d0bc-4eb3-ac87-d6bb3bfb381f, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {holderIdentity: control-1_841328a9-7704-4708-92eb-4afe11f68d2b, leaseDurationSeconds: 15, acquireTime: '2025-12-01T09:00:00.000000Z', renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-controller-manager, namespace: kube-system, uid: 01770afe-f612-4116-9dad-fc1b0b69bf00, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {holderIdentity: control-1_a307492e-c5a6-4819-aeb3-d54e0b1bcf72, leaseDurationSeconds: 15, acquireTime: '2025-12-01T09:00:00.000000Z', renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: 3d803cb0-eb37-40d9-a5f6-938ca604db94, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: aa07423d-5b3e-418e-b3a3-65e4e59dcbcf, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {parent: root, weight: 1, reclaimable: true}
status: {state: Open, allocated: {cpu: '0', memory: '0'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: root, uid: 3e2ac59c-7e99-424d-bf49-c1beaa1ee471, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {weight: 1, reclaimable: false}
status: {state: Open}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: volcano-scheduler, namespace: volcano-system, uid: e3fcb2af-a21a-47dd-a8a3-998429c6ac65, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: volcano-scheduler}}
spec: {replicas: 1, selector: {matchLabels: {app: volcano-scheduler}}, template: {metadata: {labels: {app: volcano-scheduler}}, spec: {restartPolicy: Always, containers: [{name: volcano-scheduler}]}}}
status: {replicas: 1, updatedReplicas: 1, unavailableReplicas: 1, conditions: [{type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: Deployment does not have minimum availability., lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: Progressing, status: 'True', reason: NewReplicaSetAvailable, message: ReplicaSet "volcano-scheduler-6d8f7c9b54" has successfully progressed., lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: volcano-scheduler-6d8f7c9b54, namespace: volcano-system, uid: b5bfaada-b112-4de6-bdf7-0f5716b5d94f, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: volcano-scheduler, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: volcano-scheduler, uid: e3fcb2af-a21a-47dd-a8a3-998429c6ac65, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app: volcano-scheduler, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app: volcano-scheduler, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, containers: [{name: volcano-scheduler}]}}}
status: {replicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: volcano-scheduler-6d8f7c9b54-x2k7q, namespace: volcano-system, uid: 014ce48a-81b1-40ad-99bd-fd9e042d243d, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: volcano-scheduler, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: volcano-scheduler-6d8f7c9b54, uid: b5bfaada-b112-4de6-bdf7-0f5716b5d94f, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: volcano-scheduler}], schedulerName: default-scheduler, nodeName: gpu-1}
status: {phase: Running, startTime: '2025-12-01T09:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [volcano-scheduler]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [volcano-scheduler]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}], containerStatuses: [{name: volcano-scheduler, ready: false, restartCount: 16, state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=volcano-scheduler pod=volcano-scheduler-6d8f7c9b54-x2k7q_volcano-system(014ce48a-81b1-40ad-99bd-fd9e042d243d)}}, lastState: {terminated: {exitCode: 2, reason: Error, startedAt: '2026-01-01T00:57:28Z', finishedAt: '2026-01-01T00:57:30Z'}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: volcano-scheduler-6d8f7c9b54-x2k7q.1886aed77a68953f, namespace: volcano-system, uid: 9447d597-6b42-4dcf-a5dd-fec5786d082c, creationTimestamp: '2026-01-01T00:00:10Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: volcano-system, name: volcano-scheduler-6d8f7c9b54-x2k7q, uid: 014ce48a-81b1-40ad-99bd-fd9e042d243d, fieldPath: 'spec.containers{volcano-scheduler}'}
type: Warning
reason: BackOff
source: {component: kubelet, host: gpu-1}
lastTimestamp: '2026-01-01T00:59:20Z'
count: 262
message: Back-off restarting failed container volcano-scheduler in pod volcano-scheduler-6d8f7c9b54-x2k7q_volcano-system(014ce48a-81b1-40ad-99bd-fd9e042d243d)
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: volcano-controllers, namespace: volcano-system, uid: d7877cb5-8186-4b37-95c8-d7201f5525e3, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: volcano-controller}}
spec: {replicas: 1, selector: {matchLabels: {app: volcano-controller}}, template: {metadata: {labels: {app: volcano-controller}}, spec: {restartPolicy: Always, containers: [{name: volcano-controllers}]}}}
status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: volcano-controllers-7b5c6f8d49, namespace: volcano-system, uid: 822e4248-5ed7-49bf-860f-c99a12cd8972, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: volcano-controller, pod-template-hash: 7b5c6f8d49}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: volcano-controllers, uid: d7877cb5-8186-4b37-95c8-d7201f5525e3, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app: volcano-controller, pod-template-hash: 7b5c6f8d49}}, template: {metadata: {labels: {app: volcano-controller, pod-template-hash: 7b5c6f8d49}}, spec: {restartPolicy: Always, containers: [{name: volcano-controllers}]}}}
status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: volcano-controllers-7b5c6f8d49-x2k7q, namespace: volcano-system, uid: ff624682-c621-4955-ac19-f966eebfa470, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app: volcano-controller, pod-template-hash: 7b5c6f8d49}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: volcano-controllers-7b5c6f8d49, uid: 822e4248-5ed7-49bf-860f-c99a12cd8972, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: volcano-controllers}], schedulerName: default-scheduler, nodeName: gpu-1}
status: {phase: Running, startTime: '2025-12-01T09:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}], containerStatuses: [{name: volcano-controllers, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-01T09:00:00Z'}}}]}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: research, uid: a95cab4e-9936-494a-b8f8-7f21437219c2, creationTimestamp: '2026-01-01T00:02:00Z'}
spec: {schedulerName: volcano, queue: default, minAvailable: 2, maxRetry: 3, tasks: [{name: worker, replicas: 2, minAvailable: 2, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}]}
status: {state: {phase: Pending, lastTransitionTime: '2026-01-01T00:02:00Z'}, minAvailable: 2, conditions: [{status: Pending, lastTransitionTime: '2026-01-01T00:02:00Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: train-a95cab4e-9936-494a-b8f8-7f21437219c2, namespace: research, uid: 85e3803f-17e8-4c67-b9aa-1cdc44fbb12c, creationTimestamp: '2026-01-01T00:02:00Z', ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, uid: a95cab4e-9936-494a-b8f8-7f21437219c2, controller: true}]}
spec: {queue: default, minMember: 2, minTaskMember: {worker: 2}, minResources: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '4', pods: '2'}}
status: {}
