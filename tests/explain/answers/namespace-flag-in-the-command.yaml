# The operator has the flag in its command, not in its args.
# Blocked: explain pytorchjob/bert -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: training-operator
  uid: deployment-training-operator-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
spec:
  replicas: 1
  selector: {matchLabels: {app: training-operator}}
  template:
    metadata: {labels: {app: training-operator}}
    spec:
      restartPolicy: Always
      containers:
      - name: manager
        resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}
        args: []
        env: []
        command: [/manager, --namespace=kubeflow]
status:
  replicas: 1
  readyReplicas: 1
  conditions: [{type: Available, status: 'True', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: training-operator-5d8
  uid: replicaset-training-operator-5d8-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: training-operator}
  ownerReferences:
  - apiVersion: apps/v1
    kind: Deployment
    name: training-operator
    uid: deployment-training-operator-ops
    controller: true
spec:
  replicas: 1
  selector: {matchLabels: {app: training-operator}}
  template:
    metadata: {labels: {app: training-operator}}
    spec:
      restartPolicy: Always
      containers:
      - name: manager
        resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}
        args: []
        env: []
        command: [/manager, --namespace=kubeflow]
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: bert, uid: pytorchjob-bert, creationTimestamp: '2026-03-10T10:05:00Z', namespace: ml}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}
              limits: {memory: 4Gi, nvidia.com/gpu: '1'}
