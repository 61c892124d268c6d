# An admitted Workload that is not ready holds all others.
# Waiting: check --now=2026-01-01T01:00:00Z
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
kind: ConfigMap
metadata:
  name: kueue-manager-config
  uid: configmap-kueue-manager-config-kueue-system
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: kueue-system
data: {controller_manager_config.yaml: '{"waitForPodsReady": {"timeout": "10h", "blockAdmission": true}}'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: f, uid: resourceflavor-f, creationTimestamp: '2026-01-01T00:10:00Z'}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: a, uid: clusterqueue-a, creationTimestamp: '2026-01-01T00:10:00Z'}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors: [{name: f, resources: [{name: cpu, nominalQuota: '100'}, {name: nvidia.com/gpu, nominalQuota: '64'}]}]
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: a, uid: localqueue-a, creationTimestamp: '2026-01-01T00:10:00Z', namespace: ml}
spec: {clusterQueue: a}
status: {conditions: [{type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: bad
  uid: job-bad
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: a}
spec:
  parallelism: 1
  completions: 1
  suspend: false
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '16'}, limits: {nvidia.com/gpu: '16'}}}
status: {active: 1, startTime: '2026-01-01T00:10:00Z'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-bad
  uid: workload-job-bad
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/job-uid: job-bad}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: bad, uid: job-bad, controller: true}]
spec:
  active: true
  priority: 0
  queueName: a
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '16'}, limits: {nvidia.com/gpu: '16'}}}
status:
  conditions:
  - {type: QuotaReserved, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  - {type: Admitted, status: 'True', lastTransitionTime: '2026-01-01T00:10:00Z'}
  admission:
    clusterQueue: a
    podSetAssignments:
    - {name: main, count: 1, flavors: {cpu: f, nvidia.com/gpu: f}, resourceUsage: {cpu: '1', nvidia.com/gpu: '16'}}
---
apiVersion: v1
kind: Pod
metadata:
  name: bad-0
  uid: pod-bad-0
  creationTimestamp: '2026-01-01T00:10:00Z'
  namespace: ml
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: bad, uid: job-bad, controller: true}]
spec:
  restartPolicy: Never
  containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '16'}, limits: {nvidia.com/gpu: '16'}}}]
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: 0/2 nodes are available
    lastTransitionTime: '2026-01-01T00:10:00Z'
---
apiVersion: batch/v1
kind: Job
metadata: {name: j, namespace: ml, labels: {kueue.x-k8s.io/queue-name: a}}
spec:
  parallelism: 1
  completions: 1
  suspend: true
  template:
    metadata: {}
    spec:
      restartPolicy: Never
      containers: [{name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}]
