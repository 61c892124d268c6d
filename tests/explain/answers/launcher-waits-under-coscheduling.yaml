# The gang needs the launcher, which waits for the workers.
# Never: explain mpijob/ring -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: g1, uid: node-g1, creationTimestamp: '2026-03-03T13:21:00Z', labels: {kubernetes.io/hostname: g1}}
spec: {}
status:
  capacity: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: scheduler-plugins-scheduler-5d8
  uid: replicaset-scheduler-plugins-scheduler-5d8-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: scheduler-plugins-scheduler}
  ownerReferences:
  - apiVersion: apps/v1
    kind: Deployment
    name: scheduler-plugins-scheduler
    uid: deployment-scheduler-plugins-scheduler-ops
    controller: true
spec:
  replicas: 1
  selector: {matchLabels: {app: scheduler-plugins-scheduler}}
  template:
    metadata: {labels: {app: scheduler-plugins-scheduler}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: ring, uid: mpijob-ring, creationTimestamp: '2026-03-10T10:05:00Z', namespace: ml}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
    Worker:
      replicas: 2
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '2'}
              limits: {memory: 4Gi, nvidia.com/gpu: '2'}
          schedulerName: scheduler-plugins-scheduler
  launcherCreationPolicy: WaitForWorkersReady
status: {conditions: [{type: Created, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}]}
---
apiVersion: scheduling.x-k8s.io/v1alpha1
kind: PodGroup
metadata:
  name: ring
  uid: podgroup-ring
  creationTimestamp: '2026-03-10T10:00:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ring, uid: mpijob-ring, controller: true}]
spec: {minMember: 3}
status: {phase: Pending}
---
apiVersion: v1
kind: Pod
metadata:
  name: ring-worker-0
  uid: pod-ring-worker-0
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {scheduling.x-k8s.io/pod-group: ring}
  ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ring, uid: mpijob-ring, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '2'}, limits: {memory: 4Gi, nvidia.com/gpu: '2'}}
  schedulerName: scheduler-plugins-scheduler
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 'pre-filter pod ring-worker-0 cannot find enough sibling pods, current pods number: 2, minMember of group: 3'
    lastTransitionTime: '2026-03-10T10:10:00Z'
---
apiVersion: v1
kind: Pod
metadata:
  name: ring-worker-1
  uid: pod-ring-worker-1
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {scheduling.x-k8s.io/pod-group: ring}
  ownerReferences: [{apiVersion: kubeflow.org/v2beta1, kind: MPIJob, name: ring, uid: mpijob-ring, controller: true}]
spec:
  restartPolicy: Never
  containers:
  - name: main
    resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '2'}, limits: {memory: 4Gi, nvidia.com/gpu: '2'}}
  schedulerName: scheduler-plugins-scheduler
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 'pre-filter pod ring-worker-0 cannot find enough sibling pods, current pods number: 2, minMember of group: 3'
    lastTransitionTime: '2026-03-10T10:10:00Z'
