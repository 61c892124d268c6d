# The RayCluster's finalizer is not KubeRay's.
# Blocked: explain ns/ml --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Namespace
metadata:
  name: ml
  uid: namespace-ml
  creationTimestamp: '2026-03-03T13:21:00Z'
  labels: {kubernetes.io/metadata.name: ml}
  deletionTimestamp: '2026-03-10T10:30:00Z'
status: {phase: Terminating, conditions: []}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kuberay-operator
  uid: deployment-kuberay-operator-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
spec:
  replicas: 1
  selector: {matchLabels: {app: kuberay-operator}}
  template:
    metadata: {labels: {app: kuberay-operator}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status:
  replicas: 1
  readyReplicas: 1
  conditions: [{type: Available, status: 'True', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}]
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
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: r
  uid: raycluster-r
  creationTimestamp: '2026-03-10T10:00:00Z'
  namespace: ml
  deletionTimestamp: '2026-03-10T10:31:00Z'
  finalizers: [backup.example.com/snapshot]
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
            requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}
            limits: {memory: 4Gi, nvidia.com/gpu: '1'}
status: {state: ready}
