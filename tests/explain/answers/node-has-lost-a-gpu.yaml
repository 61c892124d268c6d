# The kubelet of gpu-1 refused the pod, since one of its GPUs is lost. The job is not at fault.
# Failed: explain job/train -n ml --now=2026-01-01T01:00:00Z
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
apiVersion: batch/v1
kind: Job
metadata: {name: train, uid: job-train, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {nvidia.com/gpu: 1}
      restartPolicy: Never
  backoffLimit: 0
status:
  failed: 1
  conditions:
  - {type: Failed, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z', reason: BackoffLimitExceeded, message: Job
      has reached the specified backoff limit}
---
apiVersion: v1
kind: Pod
metadata:
  name: train-x
  uid: pod-train-x
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: train, uid: job-train, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {nvidia.com/gpu: 1}
  nodeName: gpu-1
  restartPolicy: Never
status: {phase: Failed, reason: UnexpectedAdmissionError, message: 'Pod Allocate failed due to device plugin GetPreferredAllocation
    rpc failed with err: nvml: GPU is lost, which is unexpected'}
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
