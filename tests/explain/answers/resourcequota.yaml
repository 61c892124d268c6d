# The job rqbig asks for 4 GPUs in one pod under a ResourceQuota of 2.
# Never: explain job/rqbig -n quota --now=2026-12-29T05:13:59Z
# The job rq runs two pods under that quota, and the others only wait for them.
# Waiting|Running: explain job/rq -n quota --now=2026-12-29T05:13:59Z
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:11:40Z'
message: 'Error creating: pods "rq-xrprp" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:40Z', name: rq.18f5a16972a874cb, namespace: quota, uid: ed3900ed}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:11:41Z'
message: 'Error creating: pods "rq-cfl9l" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:41Z', name: rq.18f5a169abb10dd3, namespace: quota, uid: 9a281e5f}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:11:42Z'
message: 'Error creating: pods "rq-rxd6m" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:42Z', name: rq.18f5a169e9496d53, namespace: quota, uid: 3705eae2}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:11:46Z'
message: 'Error creating: pods "rq-gcgr2" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:46Z', name: rq.18f5a16ad88610cc, namespace: quota, uid: 9bf02065}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:11:54Z'
message: 'Error creating: pods "rq-w6b5l" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:54Z', name: rq.18f5a16cb6d1abd6, namespace: quota, uid: a7da430f}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:12:10Z'
message: 'Error creating: pods "rq-92m6t" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:12:10Z', name: rq.18f5a170713cbc38, namespace: quota, uid: 40d6598c}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:12:42Z'
message: 'Error creating: pods "rq-v5dhn" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:12:42Z', name: rq.18f5a177e5aeab5c, namespace: quota, uid: f841174f}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rq, namespace: quota, uid: 3fc2b5e8}
lastTimestamp: '2026-12-29T05:13:42Z'
message: 'Error creating: pods "rq-rp8control-plane" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:13:42Z', name: rq.18f5a185de7525c6, namespace: quota, uid: 46247cf3}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:11:40Z'
message: 'Error creating: pods "rqbig-wlctb" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:40Z', name: rqbig.18f5a1698f518710, namespace: quota, uid: a037f6c1}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:11:41Z'
message: 'Error creating: pods "rqbig-tq2sc" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:41Z', name: rqbig.18f5a169ccb18c92, namespace: quota, uid: 97f6201d}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:11:43Z'
message: 'Error creating: pods "rqbig-cmxf4" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:44Z', name: rqbig.18f5a16a44a0f09b, namespace: quota, uid: '06642586'}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:11:48Z'
message: 'Error creating: pods "rqbig-2gthz" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:48Z', name: rqbig.18f5a16b36748be6, namespace: quota, uid: 3171ffdd}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:11:56Z'
message: 'Error creating: pods "rqbig-sqqlr" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:11:56Z', name: rqbig.18f5a16d142b9bd4, namespace: quota, uid: e4c2b4b8}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:12:12Z'
message: 'Error creating: pods "rqbig-nl52d" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:12:12Z', name: rqbig.18f5a170ce3b9b81, namespace: quota, uid: 0f033866}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:12:44Z'
message: 'Error creating: pods "rqbig-6727m" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:12:44Z', name: rqbig.18f5a17841ea2fd4, namespace: quota, uid: 1ff3c1dd}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: Job, name: rqbig, namespace: quota, uid: a25df999}
lastTimestamp: '2026-12-29T05:13:44Z'
message: 'Error creating: pods "rqbig-2wfgn" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=4, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
metadata: {creationTimestamp: '2026-12-29T05:13:44Z', name: rqbig.18f5a1863a8af308, namespace: quota, uid: 0d6f0652}
reason: FailedCreate
source: {component: job-controller}
type: Warning
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:21Z', labels: {kubernetes.io/hostname: gpu-4, pool: h100}, name: gpu-4, uid: 8415f747}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:21Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:11:40Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: rq, batch.kubernetes.io/controller-uid: 3fc2b5e8}, name: rq-7pm9q, namespace: quota, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: rq, uid: 3fc2b5e8}], uid: 218fad30}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeName: gpu-4, nodeSelector: {pool: h100}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:11:40Z'}}}], phase: Running, startTime: '2026-12-29T05:11:40Z'}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:11:40Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: rq, batch.kubernetes.io/controller-uid: 3fc2b5e8}, name: rq-qwv4s, namespace: quota, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: rq, uid: 3fc2b5e8}], uid: b2a87ba7}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeName: gpu-4, nodeSelector: {pool: h100}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:11:40Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:11:40Z'}}}], phase: Running, startTime: '2026-12-29T05:11:40Z'}
---
apiVersion: v1
kind: ResourceQuota
metadata: {creationTimestamp: '2026-12-29T05:11:28Z', name: gpus, namespace: quota, uid: 05ef3600}
spec: {hard: {requests.nvidia.com/gpu: '2'}}
status: {hard: {requests.nvidia.com/gpu: '2'}, used: {requests.nvidia.com/gpu: '2'}}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:40Z', labels: {app: rq}, name: rq, namespace: quota, uid: 3fc2b5e8}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 4, parallelism: 4, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 3fc2b5e8}}, suspend: false, template: {metadata: {labels: {app: rq, batch.kubernetes.io/controller-uid: 3fc2b5e8}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: h100}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 2, ready: 2, startTime: '2026-12-29T05:11:40Z', terminating: 0}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:40Z', labels: {app: rqbig}, name: rqbig, namespace: quota, uid: a25df999}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: a25df999}}, suspend: false, template: {metadata: {labels: {app: rqbig, batch.kubernetes.io/controller-uid: a25df999}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '4'}}}], nodeSelector: {pool: h100}, restartPolicy: Never, schedulerName: default-scheduler}}}
status: {ready: 0, startTime: '2026-12-29T05:11:40Z', terminating: 0}
