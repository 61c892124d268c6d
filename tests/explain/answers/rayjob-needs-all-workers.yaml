# KubeRay submits the job only once all workers run, and they do not fit.
# Blocked: check --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Node
metadata: {name: n2, uid: node-n2, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n2}}
spec: {}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: x, namespace: ml}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '1'}, limits: {}}}]}
    workerGroupSpecs:
    - groupName: w
      replicas: 3
      minReplicas: 0
      maxReplicas: 20
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}
  shutdownAfterJobFinishes: true
