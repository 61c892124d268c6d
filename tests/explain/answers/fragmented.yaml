# The pod wants 8 GPUs on one node, 3 are free on each of three, and ending any one of filler-1 to filler-3 starts it.
# Waiting: explain job/frag -n lab --now=2026-12-29T05:13:59Z
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:19Z', labels: {kubernetes.io/hostname: gpu-1, pool: a100}, name: gpu-1, uid: b8e8342e}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:20Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:20Z', labels: {kubernetes.io/hostname: gpu-2, pool: a100}, name: gpu-2, uid: c67f7507}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:20Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:20Z', labels: {kubernetes.io/hostname: gpu-3, pool: a100}, name: gpu-3, uid: c4054330}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:21Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:21Z', labels: {kubernetes.io/hostname: gpu-4, pool: h100}, name: gpu-4, uid: 8415f747}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:21Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:22Z', labels: {kubernetes.io/hostname: gpu-5, pool: h100}, name: gpu-5, uid: 73ee01c5}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:22Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:22Z', labels: {kubernetes.io/hostname: gpu-6, pool: h100}, name: gpu-6, uid: ac03f953}
spec: {taints: [{effect: NoSchedule, key: maintenance, value: firmware}]}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:22Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:11:29Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: filler-1, batch.kubernetes.io/controller-uid: 1498be43}, name: filler-1-jxwpl, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: filler-1, uid: 1498be43}], uid: a4c359d3}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeName: gpu-1, nodeSelector: {kubernetes.io/hostname: gpu-1}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:11:29Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:11:30Z'}}}], phase: Running, startTime: '2026-12-29T05:11:30Z'}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:11:30Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: filler-2, batch.kubernetes.io/controller-uid: cd4be867}, name: filler-2-dpjq4, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: filler-2, uid: cd4be867}], uid: 2f262619}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeName: gpu-2, nodeSelector: {kubernetes.io/hostname: gpu-2}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:11:30Z'}}}], phase: Running, startTime: '2026-12-29T05:11:30Z'}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:11:30Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: filler-3, batch.kubernetes.io/controller-uid: 0b5746de}, name: filler-3-88c2w, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: filler-3, uid: 0b5746de}], uid: 7f9e6c12}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeName: gpu-3, nodeSelector: {kubernetes.io/hostname: gpu-3}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:31Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:11:31Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:11:31Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:11:30Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:11:31Z'}}}], phase: Running, startTime: '2026-12-29T05:11:31Z'}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:11:35Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: frag, batch.kubernetes.io/controller-uid: f72fffd8}, name: frag-l4qsr, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: frag, uid: f72fffd8}], uid: 67852cf5}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], nodeSelector: {pool: a100}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:35Z', message: '0/6 nodes are available: 1 node(s) had untolerated taint(s), 2 node(s) didn''t match Pod''s node affinity/selector, 3 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/6 nodes are available: 3 No preemption victims found for incoming pod, 3 Preemption is not helpful for scheduling.', reason: Unschedulable, status: 'False', type: PodScheduled}], phase: Pending}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:29Z', labels: {app: filler-1}, name: filler-1, namespace: lab, uid: 1498be43}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 1498be43}}, suspend: false, template: {metadata: {labels: {app: filler-1, batch.kubernetes.io/controller-uid: 1498be43}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeSelector: {kubernetes.io/hostname: gpu-1}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 1, ready: 1, startTime: '2026-12-29T05:11:29Z', terminating: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:30Z', labels: {app: filler-2}, name: filler-2, namespace: lab, uid: cd4be867}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: cd4be867}}, suspend: false, template: {metadata: {labels: {app: filler-2, batch.kubernetes.io/controller-uid: cd4be867}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeSelector: {kubernetes.io/hostname: gpu-2}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 1, ready: 1, startTime: '2026-12-29T05:11:30Z', terminating: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:30Z', labels: {app: filler-3}, name: filler-3, namespace: lab, uid: 0b5746de}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 0b5746de}}, suspend: false, template: {metadata: {labels: {app: filler-3, batch.kubernetes.io/controller-uid: 0b5746de}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '5'}}}], nodeSelector: {kubernetes.io/hostname: gpu-3}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 1, ready: 1, startTime: '2026-12-29T05:11:30Z', terminating: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:35Z', labels: {app: frag}, name: frag, namespace: lab, uid: f72fffd8}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: f72fffd8}}, suspend: false, template: {metadata: {labels: {app: frag, batch.kubernetes.io/controller-uid: f72fffd8}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}}}], nodeSelector: {pool: a100}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 1, ready: 0, startTime: '2026-12-29T05:11:35Z', terminating: 0}
