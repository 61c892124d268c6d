# Both GPUs are still allocated to the deleted ResourceClaim warmup-9dk4t-gpus-s8xwl, which is reserved for a pod that
# no longer exists and so keeps its finalizer.
# Blocked: explain job/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 4398a072, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: 45a02aba, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: kube-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system, uid: 35280f79, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {holderIdentity: control-1_19160a7d-5fb9-4900-9535-2bc88c85025d, leaseDurationSeconds: 15, acquireTime: '2025-12-01T09:00:00.000000Z', renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-controller-manager, namespace: kube-system, uid: 8173c9c6, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {holderIdentity: control-1_d76d6744-09ef-4aba-9949-fe0beb64f65c, leaseDurationSeconds: 15, acquireTime: '2025-12-01T09:00:00.000000Z', renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: fd8d1745, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.nvidia.com, uid: b885d47d, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {selectors: [{cel: {expression: 'device.driver == ''gpu.nvidia.com'' && device.attributes[''gpu.nvidia.com''].type == ''gpu'''}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpu-1-gpu.nvidia.com-b7kq4, uid: c599c189, creationTimestamp: '2025-12-01T09:00:00Z', ownerReferences: [{apiVersion: v1, kind: Node, name: gpu-1, uid: fd8d1745, controller: true}]}
spec: {driver: gpu.nvidia.com, nodeName: gpu-1, pool: {name: gpu-1, resourceSliceCount: 1}, devices: [{name: gpu-0, attributes: {type: {string: gpu}, productName: {string: NVIDIA H100 80GB HBM3}}, capacity: {memory: {value: 80Gi}}}, {name: gpu-1, attributes: {type: {string: gpu}, productName: {string: NVIDIA H100 80GB HBM3}}, capacity: {memory: {value: 80Gi}}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: two-gpus, namespace: research, uid: '77574017', creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: ExactCount, count: 2}}]}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: warmup-9dk4t-gpus-s8xwl, namespace: research, uid: 02cad89c, creationTimestamp: '2026-01-01T00:00:00Z', annotations: {resource.kubernetes.io/pod-claim-name: gpus}, ownerReferences: [{apiVersion: v1, kind: Pod, name: warmup-9dk4t, uid: 4ac12670, controller: true}], deletionTimestamp: '2026-01-01T00:05:00Z', deletionGracePeriodSeconds: 0, finalizers: [resource.kubernetes.io/delete-protection]}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: ExactCount, count: 2}}]}}
status: {allocation: {devices: {results: [{request: gpu, driver: gpu.nvidia.com, pool: gpu-1, device: gpu-0}, {request: gpu, driver: gpu.nvidia.com, pool: gpu-1, device: gpu-1}]}, nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [gpu-1]}]}]}}, reservedFor: [{resource: pods, name: warmup-9dk4t, uid: 4ac12670}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: research, uid: 496463b0, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 496463b0}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 496463b0}}, spec: {restartPolicy: Never, resourceClaims: [{name: gpus, resourceClaimTemplateName: two-gpus}], containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi}, claims: [{name: gpus}]}}]}}}
status: {startTime: '2026-01-01T00:10:00Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: train-w7n4s, namespace: research, uid: fd3dc26b, creationTimestamp: '2026-01-01T00:10:00Z', labels: {batch.kubernetes.io/controller-uid: 496463b0}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 496463b0, controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, resourceClaims: [{name: gpus, resourceClaimTemplateName: two-gpus}], containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi}, claims: [{name: gpus}]}}], schedulerName: default-scheduler}
status: {phase: Pending, resourceClaimStatuses: [{name: gpus, resourceClaimName: train-w7n4s-gpus-c5vrb}], conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/1 nodes are available: 1 cannot allocate all claims. still not schedulable, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: train-w7n4s-gpus-c5vrb, namespace: research, uid: 36c53463, creationTimestamp: '2026-01-01T00:10:00Z', annotations: {resource.kubernetes.io/pod-claim-name: gpus}, ownerReferences: [{apiVersion: v1, kind: Pod, name: train-w7n4s, uid: fd3dc26b, controller: true}]}
spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: ExactCount, count: 2}}]}}
status: {}
---
apiVersion: v1
kind: Event
metadata: {name: train-w7n4s.188668f637eae2b8, namespace: research, uid: 6fbb594e, creationTimestamp: '2026-01-01T00:10:00Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: train-w7n4s, uid: fd3dc26b}
type: Warning
reason: FailedScheduling
source: {component: default-scheduler}
lastTimestamp: '2026-01-01T00:55:00Z'
count: 10
message: '0/1 nodes are available: 1 cannot allocate all claims. still not schedulable, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
