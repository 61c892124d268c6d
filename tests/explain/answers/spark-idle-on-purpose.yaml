# With dynamic allocation, a driver may have no executor.
# Running: explain sparkapp/a -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Node
metadata: {name: n1, uid: node-n1, creationTimestamp: '2026-03-03T13:21:00Z', labels: {kubernetes.io/hostname: n1}}
spec: {}
status:
  capacity: {cpu: '8', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi}
  allocatable: {cpu: '8', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: a, uid: sparkapplication-a, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  type: Scala
  driver: {cores: 4, memory: 2g}
  executor: {cores: 4, memory: 2g}
  dynamicAllocation: {enabled: true, minExecutors: 0, maxExecutors: 4}
status: {applicationState: {state: RUNNING, errorMessage: ''}}
---
apiVersion: v1
kind: Pod
metadata:
  name: a-driver
  uid: pod-a-driver
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {sparkoperator.k8s.io/app-name: a, spark-role: driver}
  ownerReferences:
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    name: a
    uid: sparkapplication-a
    controller: true
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '4', memory: 4Gi}, limits: {memory: 4Gi}}}]
  schedulerName: default-scheduler
  nodeName: n1
status:
  phase: Running
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T10:10:00Z'}}
    lastState: {}
  initContainerStatuses: []
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: b, uid: sparkapplication-b, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ml}
spec:
  type: Scala
  driver: {cores: 4, memory: 2g}
  executor: {cores: 4, memory: 2g}
  dynamicAllocation: {enabled: true, minExecutors: 0, maxExecutors: 4}
status: {applicationState: {state: RUNNING, errorMessage: ''}}
---
apiVersion: v1
kind: Pod
metadata:
  name: b-driver
  uid: pod-b-driver
  creationTimestamp: '2026-03-10T10:10:00Z'
  namespace: ml
  labels: {sparkoperator.k8s.io/app-name: b, spark-role: driver}
  ownerReferences:
  - apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    name: b
    uid: sparkapplication-b
    controller: true
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '4', memory: 4Gi}, limits: {memory: 4Gi}}}]
  schedulerName: default-scheduler
  nodeName: n1
status:
  phase: Running
  startTime: '2026-03-10T10:10:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: Ready, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  - {type: ContainersReady, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:10:00Z'}
  containerStatuses:
  - name: main
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: '2026-03-10T10:10:00Z'}}
    lastState: {}
  initContainerStatuses: []
