# The pods of nvidia-device-plugin-daemonset crash on both GPU nodes, so nodes that are labelled with 8 GPUs each
# offer 0.
# Blocked: explain job/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 173af8e4, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: ebaeac40, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: kube-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-a, uid: 051340c4, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-a, nvidia.com/gpu.present: 'true', nvidia.com/gpu.count: '8', nvidia.com/gpu.product: NVIDIA-A100-SXM4-80GB}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '0'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '0'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-b, uid: a8c1dd6e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-b, nvidia.com/gpu.present: 'true', nvidia.com/gpu.count: '8', nvidia.com/gpu.product: NVIDIA-A100-SXM4-80GB}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '0'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '0'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: nvidia-device-plugin-daemonset, namespace: kube-system, uid: 8828b06c, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {selector: {matchLabels: {name: nvidia-device-plugin-ds}}, template: {metadata: {labels: {name: nvidia-device-plugin-ds}}, spec: {restartPolicy: Always, nodeSelector: {nvidia.com/gpu.present: 'true'}, volumes: [{name: device-plugin, hostPath: {path: /var/lib/kubelet/device-plugins}}], containers: [{name: nvidia-device-plugin-ctr}]}}}
status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberMisscheduled: 0, numberReady: 0, numberUnavailable: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: nvidia-device-plugin-daemonset-h4r8d, namespace: kube-system, uid: a0c518b3, creationTimestamp: '2026-01-01T00:00:00Z', labels: {name: nvidia-device-plugin-ds}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: nvidia-device-plugin-daemonset, uid: 8828b06c, controller: true}]}
spec: {restartPolicy: Always, nodeSelector: {nvidia.com/gpu.present: 'true'}, volumes: [{name: device-plugin, hostPath: {path: /var/lib/kubelet/device-plugins}}], containers: [{name: nvidia-device-plugin-ctr}], schedulerName: default-scheduler, nodeName: gpu-a}
status: {phase: Running, startTime: '2026-01-01T00:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [nvidia-device-plugin-ctr]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [nvidia-device-plugin-ctr]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}], containerStatuses: [{name: nvidia-device-plugin-ctr, ready: false, restartCount: 16, state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=nvidia-device-plugin-ctr pod=nvidia-device-plugin-daemonset-h4r8d_kube-system(a0c518b3-30a3-4300-bfa6-6d11039a0ff4)}}, lastState: {terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T00:57:29Z', finishedAt: '2026-01-01T00:57:30Z'}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: nvidia-device-plugin-daemonset-h4r8d.188609229c165f55, namespace: kube-system, uid: fa82d245, creationTimestamp: '2026-01-01T00:00:10Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: kube-system, name: nvidia-device-plugin-daemonset-h4r8d, uid: a0c518b3, fieldPath: 'spec.containers{nvidia-device-plugin-ctr}'}
type: Warning
reason: BackOff
source: {component: kubelet, host: gpu-a}
lastTimestamp: '2026-01-01T00:59:20Z'
count: 262
message: Back-off restarting failed container nvidia-device-plugin-ctr in pod nvidia-device-plugin-daemonset-h4r8d_kube-system(a0c518b3-30a3-4300-bfa6-6d11039a0ff4)
---
apiVersion: v1
kind: Pod
metadata: {name: nvidia-device-plugin-daemonset-zp6mv, namespace: kube-system, uid: 7da21107, creationTimestamp: '2026-01-01T00:00:00Z', labels: {name: nvidia-device-plugin-ds}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: nvidia-device-plugin-daemonset, uid: 8828b06c, controller: true}]}
spec: {restartPolicy: Always, nodeSelector: {nvidia.com/gpu.present: 'true'}, volumes: [{name: device-plugin, hostPath: {path: /var/lib/kubelet/device-plugins}}], containers: [{name: nvidia-device-plugin-ctr}], schedulerName: default-scheduler, nodeName: gpu-b}
status: {phase: Running, startTime: '2026-01-01T00:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [nvidia-device-plugin-ctr]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [nvidia-device-plugin-ctr]', lastTransitionTime: '2026-01-01T00:57:31Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}], containerStatuses: [{name: nvidia-device-plugin-ctr, ready: false, restartCount: 16, state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container=nvidia-device-plugin-ctr pod=nvidia-device-plugin-daemonset-zp6mv_kube-system(7da21107-dc38-47b8-a2b2-8225c52f6bc0)}}, lastState: {terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T00:57:29Z', finishedAt: '2026-01-01T00:57:30Z'}}}]}
---
apiVersion: v1
kind: Event
metadata: {name: nvidia-device-plugin-daemonset-zp6mv.18868868fcddeafa, namespace: kube-system, uid: 6778db5c, creationTimestamp: '2026-01-01T00:00:10Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: kube-system, name: nvidia-device-plugin-daemonset-zp6mv, uid: 7da21107, fieldPath: 'spec.containers{nvidia-device-plugin-ctr}'}
type: Warning
reason: BackOff
source: {component: kubelet, host: gpu-b}
lastTimestamp: '2026-01-01T00:59:20Z'
count: 262
message: Back-off restarting failed container nvidia-device-plugin-ctr in pod nvidia-device-plugin-daemonset-zp6mv_kube-system(7da21107-dc38-47b8-a2b2-8225c52f6bc0)
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: research, uid: 49cf9e57, creationTimestamp: '2026-01-01T00:07:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 49cf9e57}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 49cf9e57}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]}}}
status: {startTime: '2026-01-01T00:07:00Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: train-w7n4s, namespace: research, uid: 7ffeb57a, creationTimestamp: '2026-01-01T00:07:00Z', labels: {batch.kubernetes.io/controller-uid: 49cf9e57}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: 49cf9e57, controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}], schedulerName: default-scheduler}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.', lastTransitionTime: '2026-01-01T00:07:00Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: train-w7n4s.1886236dab3c4791, namespace: research, uid: 2fb26038, creationTimestamp: '2026-01-01T00:07:00Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: train-w7n4s, uid: 7ffeb57a}
type: Warning
reason: FailedScheduling
source: {component: default-scheduler}
lastTimestamp: '2026-01-01T00:57:00Z'
count: 11
message: '0/2 nodes are available: 2 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.'
