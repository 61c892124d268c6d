# The ConfigMap of the driver was never made, so its volume cannot be mounted.
# Blocked: explain sparkapplication/etl -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  uid: node-gpu-1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: gpu-1}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8, memory: 64Gi}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: etl, uid: sparkapplication-etl, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  driver: {cores: 1, memory: 512m}
  executor: {cores: 1, instances: 2, memory: 512m}
status:
  applicationState: {state: SUBMITTED}
---
apiVersion: v1
kind: Pod
metadata:
  name: etl-driver
  uid: pod-etl-driver
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  labels: {sparkoperator.k8s.io/app-name: etl, spark-role: driver}
  ownerReferences:
  - {apiVersion: sparkoperator.k8s.io/v1beta2, kind: SparkApplication, name: etl, uid: sparkapplication-etl, controller: true}
spec:
  containers:
  - name: main
    resources:
      requests: {cpu: 1}
  nodeName: gpu-1
status:
  phase: Pending
  conditions:
  - {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
  containerStatuses:
  - name: main
    state:
      waiting: {reason: ContainerCreating}
---
apiVersion: v1
kind: Event
metadata: {name: etl-driver.1, uid: event-etl-driver.1, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
involvedObject: {kind: Pod, name: etl-driver, uid: pod-etl-driver}
type: Warning
reason: FailedMount
message: 'MountVolume.SetUp failed for volume "conf" : configmap "etl-conf" not found'
lastTimestamp: '2026-01-01T00:58:00Z'
---
apiVersion: v1
kind: ResourceQuotaList
items: []
---
apiVersion: v1
kind: LimitRangeList
items: []
