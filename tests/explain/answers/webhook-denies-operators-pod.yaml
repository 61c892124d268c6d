# A webhook that works denies the pod of a PyTorchJob.
# Blocked: explain pytorchjob/mnist -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  uid: node-gpu-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: gpu-1}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: mnist, uid: pytorchjob-mnist, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          containers:
          - name: main
            resources:
              requests: {cpu: 1}
status:
  conditions:
  - {type: Created, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: v1
kind: Event
metadata: {name: mnist.1, uid: event-mnist.1, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
involvedObject: {kind: PyTorchJob, name: mnist, uid: pytorchjob-mnist}
type: Warning
reason: FailedCreatePod
message: 'Error creating: admission webhook "pods.example.com" denied the request: the job has no Worker replicas'
lastTimestamp: '2026-01-01T00:58:00Z'
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
