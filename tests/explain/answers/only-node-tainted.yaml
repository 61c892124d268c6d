# The only node that matches, gpu-6, has the taint maintenance=firmware:NoSchedule.
# Never|Blocked: explain job/tainted -n lab --now=2026-12-29T05:13:59Z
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
metadata: {creationTimestamp: '2026-12-29T05:11:35Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: tainted, batch.kubernetes.io/controller-uid: 293eca95}, name: tainted-695l4, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: tainted, uid: 293eca95}], uid: cba52531}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {kubernetes.io/hostname: gpu-6}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:35Z', message: '0/6 nodes are available: 1 node(s) had untolerated taint(s), 5 node(s) didn''t match Pod''s node affinity/selector. no new claims to deallocate, preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling.', reason: Unschedulable, status: 'False', type: PodScheduled}], phase: Pending}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:35Z', labels: {app: tainted}, name: tainted, namespace: lab, uid: 293eca95}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 293eca95}}, suspend: false, template: {metadata: {labels: {app: tainted, batch.kubernetes.io/controller-uid: 293eca95}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {kubernetes.io/hostname: gpu-6}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 1, ready: 0, startTime: '2026-12-29T05:11:35Z', terminating: 0}
