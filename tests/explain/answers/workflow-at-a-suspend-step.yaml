# It waits for someone to resume it.
# Suspended: explain wf/w -n ml --now=2026-03-10T12:00:00Z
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
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status: {replicas: 1, readyReplicas: 1}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: w, uid: workflow-w, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  entrypoint: a
  templates:
  - {name: a, steps: [[{name: s, template: b}], [{name: approve, template: ap}]]}
  - {name: b, container: {name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}}
  - {name: ap, suspend: {}}
status:
  phase: Running
  nodes: {w-1: {type: Suspend, phase: Running, displayName: approve}}
  startedAt: '2026-03-10T10:01:00Z'
---
apiVersion: v1
kind: Pod
metadata:
  name: w-b-1
  uid: pod-w-b-1
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Workflow, name: w, uid: workflow-w, controller: true}]
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  schedulerName: default-scheduler
  nodeName: g1
status:
  phase: Succeeded
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - name: main
    ready: false
    restartCount: 0
    state:
      terminated:
        exitCode: 0
        reason: Completed
        startedAt: '2026-03-10T10:20:00Z'
        finishedAt: '2026-03-10T11:00:00Z'
  initContainerStatuses: []
