# The ResourceQuota team-budget (6 GPUs, 4 of them used by the running tune-a) let only one of the two pods of tune-b
# be created, so its gang is incomplete until tune-a ends, although the nodes have room.
# Waiting: explain pytorchjob/tune-b -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 649738d0, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: 44fed19a, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-2, uid: d7ca9d41, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-2, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: 6bc4f25f, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {parent: root, weight: 1, reclaimable: true}
status: {state: Open, allocated: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4', pods: '2'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: root, uid: 2ed351d0, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {weight: 1, reclaimable: false}
status: {state: Open}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team-budget, namespace: research, uid: 9c47298f, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {hard: {requests.nvidia.com/gpu: '6'}}
status: {hard: {requests.nvidia.com/gpu: '6'}, used: {requests.nvidia.com/gpu: '6'}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: tune-a, namespace: research, uid: d167cf3f, creationTimestamp: '2026-01-01T00:00:01Z'}
spec: {pytorchReplicaSpecs: {Master: {replicas: 1, restartPolicy: OnFailure, template: {spec: {containers: [{name: pytorch, resources: {requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}, Worker: {replicas: 1, restartPolicy: OnFailure, template: {spec: {containers: [{name: pytorch, resources: {requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}}}
status: {startTime: '2026-01-01T00:00:01Z', conditions: [{type: Created, status: 'True', reason: PyTorchJobCreated, message: PyTorchJob tune-a is created., lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Running, status: 'True', reason: PyTorchJobRunning, message: PyTorchJob tune-a is running., lastTransitionTime: '2026-01-01T00:00:09Z'}], replicaStatuses: {Master: {active: 1}, Worker: {active: 1}}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: tune-a, namespace: research, uid: 88f765a2, creationTimestamp: '2026-01-01T00:00:01Z', ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: tune-a, uid: d167cf3f, controller: true}]}
spec: {queue: default, minMember: 2, minResources: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}}
status: {phase: Running, running: 2, conditions: [{type: Scheduled, status: 'True', reason: tasks in gang are ready to be scheduled, lastTransitionTime: '2026-01-01T00:00:03Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: tune-a-master-0, namespace: research, uid: 773e85ef, creationTimestamp: '2026-01-01T00:00:02Z', labels: {training.kubeflow.org/job-name: tune-a, training.kubeflow.org/replica-type: master, training.kubeflow.org/replica-index: '0'}, annotations: {scheduling.k8s.io/group-name: tune-a, volcano.sh/task-spec: master}, ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: tune-a, uid: d167cf3f, controller: true}]}
spec: {restartPolicy: OnFailure, containers: [{name: pytorch, resources: {requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}], schedulerName: volcano, nodeName: gpu-1}
status: {phase: Running, startTime: '2026-01-01T00:00:03Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:03Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:08Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T00:00:08Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:03Z'}], containerStatuses: [{name: pytorch, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:08Z'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: tune-a-worker-0, namespace: research, uid: 492138c6, creationTimestamp: '2026-01-01T00:00:02Z', labels: {training.kubeflow.org/job-name: tune-a, training.kubeflow.org/replica-type: worker, training.kubeflow.org/replica-index: '0'}, annotations: {scheduling.k8s.io/group-name: tune-a, volcano.sh/task-spec: worker}, ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: tune-a, uid: d167cf3f, controller: true}]}
spec: {restartPolicy: OnFailure, containers: [{name: pytorch, resources: {requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}], schedulerName: volcano, nodeName: gpu-1}
status: {phase: Running, startTime: '2026-01-01T00:00:03Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:03Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:08Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T00:00:08Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:03Z'}], containerStatuses: [{name: pytorch, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:08Z'}}}]}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: tune-b, namespace: research, uid: '37660e73', creationTimestamp: '2026-01-01T00:00:10Z'}
spec: {pytorchReplicaSpecs: {Master: {replicas: 1, restartPolicy: OnFailure, template: {spec: {containers: [{name: pytorch, resources: {requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}, Worker: {replicas: 1, restartPolicy: OnFailure, template: {spec: {containers: [{name: pytorch, resources: {requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}]}}}}}
status: {conditions: [{type: Created, status: 'True', reason: PyTorchJobCreated, message: PyTorchJob tune-b is created., lastTransitionTime: '2026-01-01T00:00:10Z'}], replicaStatuses: {}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: tune-b, namespace: research, uid: 870eb607, creationTimestamp: '2026-01-01T00:00:10Z', ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: tune-b, uid: '37660e73', controller: true}]}
spec: {queue: default, minMember: 2, minResources: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}}
status: {phase: Inqueue, conditions: [{type: Unschedulable, status: 'True', reason: NotEnoughResources, message: '2/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 2 minAvailable; Pending: 1 Unschedulable', lastTransitionTime: '2026-01-01T00:59:30Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: tune-b-master-0, namespace: research, uid: 229d9287, creationTimestamp: '2026-01-01T00:00:11Z', labels: {training.kubeflow.org/job-name: tune-b, training.kubeflow.org/replica-type: master, training.kubeflow.org/replica-index: '0'}, annotations: {scheduling.k8s.io/group-name: tune-b, volcano.sh/task-spec: master}, ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: tune-b, uid: '37660e73', controller: true}]}
spec: {restartPolicy: OnFailure, containers: [{name: pytorch, resources: {requests: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}, limits: {nvidia.com/gpu: '2'}}}], schedulerName: volcano}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'pod group is not ready, 1 Pending, 2 minAvailable; Pending: 1 Unschedulable', lastTransitionTime: '2026-01-01T00:00:12Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: tune-b-master-0.18867d3da4b08086, namespace: research, uid: 3d041b6c, creationTimestamp: '2026-01-01T00:00:12Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: tune-b-master-0, uid: 229d9287}
type: Warning
reason: FailedScheduling
source: {component: volcano}
lastTimestamp: '2026-01-01T00:00:12Z'
count: 1
message: 'pod group is not ready, 1 Pending, 2 minAvailable; Pending: 1 Unschedulable'
---
apiVersion: v1
kind: Event
metadata: {name: tune-b.18865fe2449b8c1f, namespace: research, uid: cae4ea93, creationTimestamp: '2026-01-01T00:00:11Z'}
involvedObject: {apiVersion: kubeflow.org/v1, kind: PyTorchJob, namespace: research, name: tune-b, uid: '37660e73'}
type: Normal
reason: SuccessfulCreatePod
source: {component: pytorchjob-controller}
lastTimestamp: '2026-01-01T00:00:11Z'
count: 1
message: 'Created pod: tune-b-master-0'
---
apiVersion: v1
kind: Event
metadata: {name: tune-b.188648a3afa6c710, namespace: research, uid: 5bb76b9c, creationTimestamp: '2026-01-01T00:00:11Z'}
involvedObject: {apiVersion: kubeflow.org/v1, kind: PyTorchJob, namespace: research, name: tune-b, uid: '37660e73'}
type: Warning
reason: FailedCreatePod
source: {component: pytorchjob-controller}
lastTimestamp: '2026-01-01T00:58:30Z'
count: 71
message: 'Error creating: pods "tune-b-worker-0" is forbidden: exceeded quota: team-budget, requested: requests.nvidia.com/gpu=2, used: requests.nvidia.com/gpu=6, limited: requests.nvidia.com/gpu=6'
---
apiVersion: v1
kind: Event
metadata: {name: tune-b.188642cc47a71704, namespace: research, uid: 06ee9363, creationTimestamp: '2026-01-01T00:00:12Z'}
involvedObject: {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, namespace: research, name: tune-b, uid: 870eb607}
type: Warning
reason: Unschedulable
source: {component: volcano}
lastTimestamp: '2026-01-01T00:59:50Z'
count: 3550
message: '1/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 2 minAvailable; Pending: 1 Unschedulable'
