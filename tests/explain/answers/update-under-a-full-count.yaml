# The Deployment exists, so applying it makes no further one.
# Starting: check --now=2026-01-01T01:00:00Z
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
kind: ResourceQuota
metadata: {name: rq, uid: resourcequota-rq, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec: {hard: {count/deployments.apps: '1'}}
status: {hard: {count/deployments.apps: '1'}, used: {count/deployments.apps: '1'}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d, uid: deployment-d, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec:
  replicas: 1
  selector: {matchLabels: {app: x}}
  template:
    metadata: {labels: {app: x}}
    spec: {restartPolicy: Always, containers: [{name: main, resources: {requests: {cpu: '1'}, limits: {}}}]}
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: d, namespace: ml}
spec:
  replicas: 1
  selector: {matchLabels: {app: x}}
  template:
    metadata: {labels: {app: x}}
    spec: {restartPolicy: Always, containers: [{name: main, resources: {requests: {cpu: '1'}, limits: {}}}]}
