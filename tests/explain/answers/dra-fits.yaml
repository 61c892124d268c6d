# The node's two GPUs are DRA devices, which a DeviceClass offers as nvidia.com/gpu and allocatable does not list; the
# Job train fits, and only waits for a running Job to release them.
# Waiting|Unknown: explain job/train -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: fa000002, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml, uid: fa000008, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: node-1, uid: fa000001, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-1}}
status: {allocatable: {cpu: '64', memory: 256Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system, uid: fa000003, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-scheduler-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-controller-manager, namespace: kube-system, uid: fa000004, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-controller-manager-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: dns, namespace: kube-system, uid: fa000005, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Always, containers: [{name: main}]}
status: {phase: Running, startTime: '2025-12-02T01:00:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-02T01:00:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-02T01:00:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-02T01:00:05Z'}}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.nvidia.com, uid: fa000006, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {extendedResourceName: nvidia.com/gpu, selectors: [{cel: {expression: device.driver == 'gpu.nvidia.com'}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: node-1-gpu.nvidia.com-a1b2c, uid: fa000007, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {driver: gpu.nvidia.com, nodeName: node-1, pool: {name: node-1, resourceSliceCount: 1}, devices: [{name: gpu-0}, {name: gpu-1}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: busy, namespace: ml, uid: fa000009, creationTimestamp: '2026-01-01T00:30:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, suspend: false, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fa000009}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fa000009}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}
status: {startTime: '2026-01-01T00:30:00Z', active: 1, ready: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: busy-a1b2c, namespace: ml, uid: fa000010, creationTimestamp: '2026-01-01T00:30:00Z', labels: {batch.kubernetes.io/controller-uid: fa000009}, finalizers: [batch.kubernetes.io/job-tracking], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: busy, uid: fa000009, controller: true}]}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}
status: {phase: Running, startTime: '2026-01-01T00:30:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:30:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:30:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:30:05Z'}}}], extendedResourceClaimStatus: {resourceClaimName: busy-a1b2c-extended-resources-x7z9w, requestMappings: [{containerName: main, resourceName: nvidia.com/gpu, requestName: container-0-request-0}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: busy-a1b2c-extended-resources-x7z9w, namespace: ml, uid: fa000011, creationTimestamp: '2026-01-01T00:30:00Z', annotations: {resource.kubernetes.io/extended-resource-claim: 'true'}, finalizers: [resource.kubernetes.io/delete-protection], ownerReferences: [{apiVersion: v1, kind: Pod, name: busy-a1b2c, uid: fa000010, controller: true}]}
spec: {devices: {requests: [{name: container-0-request-0, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: ExactCount, count: 2}}]}}
status: {allocation: {devices: {results: [{request: container-0-request-0, driver: gpu.nvidia.com, pool: node-1, device: gpu-0}, {request: container-0-request-0, driver: gpu.nvidia.com, pool: node-1, device: gpu-1}]}, nodeSelector: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node-1]}]}]}}, reservedFor: [{resource: pods, name: busy-a1b2c, uid: fa000010}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml, uid: fa000012, creationTimestamp: '2026-01-01T00:50:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, suspend: false, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fa000012}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fa000012}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]}}}
status: {startTime: '2026-01-01T00:50:00Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: train-d3e4f, namespace: ml, uid: fa000013, creationTimestamp: '2026-01-01T00:50:00Z', labels: {batch.kubernetes.io/controller-uid: fa000012}, finalizers: [batch.kubernetes.io/job-tracking], ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: fa000012, controller: true}]}
spec: {schedulerName: default-scheduler, restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '4', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/1 nodes are available: 1 cannot allocate all claims. still not schedulable, preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.', lastTransitionTime: '2026-01-01T00:50:01Z'}]}
