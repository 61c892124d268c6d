# Admission may add the toleration that the manifest lacks.
# Unknown: check --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Node
metadata: {name: n2, uid: node-n2, creationTimestamp: '2026-01-01T00:10:00Z', labels: {kubernetes.io/hostname: n2}}
spec: {taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
status:
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}
  conditions: [{type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]
---
apiVersion: v1
kind: Pod
metadata: {name: p, namespace: ml}
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
