# Another RayJob runs on its cluster, which must not be deleted.
# Finished: explain rayjob/first -n ml --now=2026-01-01T01:00:00Z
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
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: first, uid: rayjob-first, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        metadata: {}
        spec:
          containers:
          - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}
    workerGroupSpecs: []
status:
  jobStatus: SUCCEEDED
  jobDeploymentStatus: Complete
  endTime: '2026-01-01T00:10:00Z'
  rayClusterName: first-abc
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: first-abc
  uid: raycluster-first-abc
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: first, uid: rayjob-first, controller: true}]
spec:
  headGroupSpec:
    template:
      metadata: {}
      spec:
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}
  workerGroupSpecs: []
status: {state: ready}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: second, uid: rayjob-second, creationTimestamp: '2026-01-01T00:45:00Z', namespace: ml}
spec: {clusterSelector: {ray.io/cluster: first-abc}}
status: {jobStatus: RUNNING, jobDeploymentStatus: Running, rayClusterName: first-abc}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: second
  uid: job-second
  creationTimestamp: '2026-01-01T00:45:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: second, uid: rayjob-second, controller: true}]
spec:
  template:
    metadata: {}
    spec:
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
status: {active: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: head
  uid: pod-head
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {ray.io/node-type: head, ray.io/cluster: first-abc}
  namespace: ml
  ownerReferences:
  - {apiVersion: ray.io/v1, kind: RayCluster, name: first-abc, uid: raycluster-first-abc, controller: true}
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
