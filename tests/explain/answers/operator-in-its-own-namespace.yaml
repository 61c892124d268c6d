# Argo watches only its own namespace.
# Blocked: explain wf/w -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: argo-workflows-workflow-controller
  uid: deployment-argo-workflows-workflow-controller-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
spec:
  replicas: 1
  selector: {matchLabels: {app: argo-workflows-workflow-controller}}
  template:
    metadata: {labels: {app: argo-workflows-workflow-controller}}
    spec:
      restartPolicy: Always
      containers:
      - name: manager
        resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}
        args: [--namespaced]
        env: []
status:
  replicas: 1
  readyReplicas: 1
  conditions: [{type: Available, status: 'True', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: argo-workflows-workflow-controller-5d8
  uid: replicaset-argo-workflows-workflow-controller-5d8-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: argo-workflows-workflow-controller}
  ownerReferences:
  - apiVersion: apps/v1
    kind: Deployment
    name: argo-workflows-workflow-controller
    uid: deployment-argo-workflows-workflow-controller-ops
    controller: true
spec:
  replicas: 1
  selector: {matchLabels: {app: argo-workflows-workflow-controller}}
  template:
    metadata: {labels: {app: argo-workflows-workflow-controller}}
    spec:
      restartPolicy: Always
      containers:
      - name: manager
        resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}
        args: [--namespaced]
        env: []
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: w, uid: workflow-w, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  entrypoint: a
  templates:
  - {name: a, steps: [[{name: s, template: b}]]}
  - {name: b, container: {name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}}
