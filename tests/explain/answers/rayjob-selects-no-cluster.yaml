# Its clusterSelector is misspelt.
# Blocked: explain rayjob/r3 -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: kuberay-operator-5d8
  uid: replicaset-kuberay-operator-5d8-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: kuberay-operator}
  ownerReferences:
  - apiVersion: apps/v1
    kind: Deployment
    name: kuberay-operator
    uid: deployment-kuberay-operator-ops
    controller: true
spec:
  replicas: 1
  selector: {matchLabels: {app: kuberay-operator}}
  template:
    metadata: {labels: {app: kuberay-operator}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: kuberay-operator-5d8-a
  uid: pod-kuberay-operator-5d8-a-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: kuberay-operator}
  ownerReferences:
  - apiVersion: apps/v1
    kind: ReplicaSet
    name: kuberay-operator-5d8
    uid: replicaset-kuberay-operator-5d8-ops
    controller: true
spec:
  restartPolicy: Always
  containers:
  - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
  schedulerName: default-scheduler
  nodeName: cpu-1
status:
  phase: Running
  startTime: '2026-03-07T00:40:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-07T00:40:00Z'}
  - {type: Ready, status: 'True', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}
  - {type: ContainersReady, status: 'True', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}
  containerStatuses:
  - name: manager
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-07T00:40:00Z'}}
    lastState: {}
  initContainerStatuses: []
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: r, uid: rayjob-r, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec: {clusterSelector: {ray.io/cluster: shared}}
status: {jobDeploymentStatus: Complete, jobStatus: SUCCEEDED, endTime: '2026-03-10T11:00:00Z', rayClusterName: shared}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: r2, uid: rayjob-r2, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec: {clusterSelector: {ray.io/cluster: shared}, submissionMode: HTTPMode}
status: {jobDeploymentStatus: Running, jobStatus: RUNNING, rayClusterName: shared}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: r3, uid: rayjob-r3, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec: {clusterSelector: {ray.io/cluster: sharde}}
status: {jobDeploymentStatus: Initializing, rayClusterName: sharde}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: shared, uid: raycluster-shared, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  headGroupSpec:
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  workerGroupSpecs:
  - groupName: g
    replicas: 1
    minReplicas: 1
    maxReplicas: 1
    template:
      metadata: {}
      spec:
        restartPolicy: Never
        containers:
        - name: main
          resources:
            requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '8'}
            limits: {memory: 4Gi, nvidia.com/gpu: '8'}
status: {state: ready}
