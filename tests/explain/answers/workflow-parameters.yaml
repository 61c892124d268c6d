# Its node selector is a parameter.
# Unknown: check --now=2026-01-01T01:00:00Z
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
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: x, namespace: ml}
spec:
  entrypoint: m
  templates:
  - {name: m, steps: [[{name: s0, template: s0}]]}
  - name: s0
    container: {name: main, resources: {requests: {cpu: '1'}, limits: {}}}
    nodeSelector: {kubernetes.io/hostname: '{{workflow.parameters.node}}'}
  arguments: {parameters: [{name: node, value: n1}]}
