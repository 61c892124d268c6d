# The gang of ring needs 3 pods, but the third is the launcher, which launcherCreationPolicy WaitForWorkersReady holds
# back until the 2 workers, who wait for the gang, are ready.
# Never|Blocked: explain mpijob/ring -n hpc --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: hpc, uid: 6657ac6e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: hpc}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: 9bbcf3a7, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-2, uid: 198a82a4, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-2, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: 27e709a2, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {parent: root, weight: 1, reclaimable: true}
status: {state: Open, allocated: {cpu: '0', memory: '0'}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: root, uid: bc0ad6b3, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {weight: 1, reclaimable: false}
status: {state: Open}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: ring, namespace: hpc, uid: c49c808b, creationTimestamp: '2026-01-01T00:00:01Z'}
spec: {slotsPerWorker: 4, launcherCreationPolicy: WaitForWorkersReady, runPolicy: {cleanPodPolicy: Running}, mpiReplicaSpecs: {Launcher: {replicas: 1, restartPolicy: Never, template: {spec: {containers: [{name: mpirun, resources: {requests: {cpu: '1', memory: 1Gi}}}]}}}, Worker: {replicas: 2, restartPolicy: Never, template: {spec: {containers: [{name: rank, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}}}}}
status: {startTime: '2026-01-01T00:00:01Z', conditions: [{type: Created, status: 'True', reason: MPIJobCreated, message: MPIJob hpc/ring is created., lastTransitionTime: '2026-01-01T00:00:01Z'}], replicaStatuses: {Worker: {}}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: ring, namespace: hpc, uid: 76387b69, creationTimestamp: '2026-01-01T00:00:01Z', ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ring, uid: c49c808b, controller: true}]}
spec: {queue: default, minMember: 3, minResources: {cpu: '17', memory: 65Gi, nvidia.com/gpu: '8'}}
status: {phase: Inqueue, conditions: [{type: Unschedulable, status: 'True', reason: NotEnoughResources, message: '3/2 tasks in gang unschedulable: pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable', lastTransitionTime: '2026-01-01T00:59:30Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: ring-worker-0, namespace: hpc, uid: e55f405e, creationTimestamp: '2026-01-01T00:00:01Z', labels: {training.kubeflow.org/job-name: ring, training.kubeflow.org/job-role: worker, training.kubeflow.org/operator-name: mpi-operator, training.kubeflow.org/replica-index: '0'}, annotations: {scheduling.k8s.io/group-name: ring}, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ring, uid: c49c808b, controller: true}]}
spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: rank, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable', lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: ring-worker-0.1886b72cf4c90ed3, namespace: hpc, uid: a43f09d1, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: hpc, name: ring-worker-0, uid: e55f405e}
type: Warning
reason: FailedScheduling
source: {component: volcano}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: 'pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable'
---
apiVersion: v1
kind: Pod
metadata: {name: ring-worker-1, namespace: hpc, uid: 180d1c1c, creationTimestamp: '2026-01-01T00:00:01Z', labels: {training.kubeflow.org/job-name: ring, training.kubeflow.org/job-role: worker, training.kubeflow.org/operator-name: mpi-operator, training.kubeflow.org/replica-index: '1'}, annotations: {scheduling.k8s.io/group-name: ring}, ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ring, uid: c49c808b, controller: true}]}
spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: rank, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable', lastTransitionTime: '2026-01-01T00:00:02Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: ring-worker-1.188645a598b4c567, namespace: hpc, uid: c846eb40, creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: hpc, name: ring-worker-1, uid: 180d1c1c}
type: Warning
reason: FailedScheduling
source: {component: volcano}
lastTimestamp: '2026-01-01T00:00:02Z'
count: 1
message: 'pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable'
---
apiVersion: v1
kind: Event
metadata: {name: ring.1886594aaa6c0e5e, namespace: hpc, uid: 541679f2, creationTimestamp: '2026-01-01T00:00:01Z'}
involvedObject: {apiVersion: kubeflow.org/v2beta1, kind: MPIJob, namespace: hpc, name: ring, uid: c49c808b}
type: Normal
reason: MPIJobCreated
source: {component: mpi-job-controller}
lastTimestamp: '2026-01-01T00:00:01Z'
count: 1
message: MPIJob hpc/ring is created.
---
apiVersion: v1
kind: Event
metadata: {name: ring.18867f14c5281faa, namespace: hpc, uid: '48378510', creationTimestamp: '2026-01-01T00:00:02Z'}
involvedObject: {apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, namespace: hpc, name: ring, uid: 76387b69}
type: Warning
reason: Unschedulable
source: {component: volcano}
lastTimestamp: '2026-01-01T00:59:50Z'
count: 3560
message: '2/2 tasks in gang unschedulable: pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Unschedulable'
