# The job that it launched still trains, and must not be deleted.
# Finished: explain wf/deploy -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2025-12-31T00:00:00Z'}
spec: {}
status:
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2025-12-31T00:00:00Z'
    lastHeartbeatTime: '2026-01-01T00:59:55Z'
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: deploy, uid: workflow-deploy, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec: {entrypoint: m, templates: [{name: m, resource: {action: create, setOwnerReference: true}}]}
status: {phase: Succeeded, finishedAt: '2026-01-01T00:10:00Z'}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: train
  uid: pytorchjob-train
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: argoproj.io/v1alpha1, kind: Workflow, name: deploy, uid: workflow-deploy, controller: true}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata: {}
        spec:
          containers:
          - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}
status: {conditions: [{type: Running, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: train-master-0
  uid: pod-train-master-0
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: train, uid: pytorchjob-train, controller: true}
spec:
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
  schedulerName: default-scheduler
  restartPolicy: Never
  nodeName: n1
status:
  phase: Running
  startTime: '2026-01-01T00:00:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:00Z'}}}]
