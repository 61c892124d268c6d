# Kueue has deactivated the Workload after too many tries. Nobody paused it.
# Blocked: explain job/t -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  uid: node-n1
  creationTimestamp: '2026-01-01T00:00:00Z'
  labels: {kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 32, pods: 110, nvidia.com/gpu: 8}
  conditions:
  - {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a, uid: resourceflavor-a, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: main, uid: clusterqueue-main, creationTimestamp: '2026-01-01T00:00:00Z'}
spec:
  namespaceSelector: {}
  admissionChecks: [prov]
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: a
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 16}
status:
  conditions:
  - {type: Active, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main, uid: localqueue-main, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec: {clusterQueue: main}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: t
  uid: job-t
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  labels: {kueue.x-k8s.io/queue-name: main}
spec:
  parallelism: 1
  template:
    spec:
      containers:
      - name: main
        resources:
          requests: {nvidia.com/gpu: 1}
      restartPolicy: Never
  suspend: true
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: w
  uid: workload-w
  creationTimestamp: '2026-01-01T00:00:00Z'
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: t, uid: job-t, controller: true}
spec:
  active: false
  queueName: main
  podSets:
  - name: main
    count: 1
    template:
      spec:
        containers:
        - name: main
          resources:
            requests: {nvidia.com/gpu: 1}
status:
  conditions:
  - {type: Evicted, status: 'True', lastTransitionTime: '2026-01-01T00:00:00Z', reason: DeactivatedDueToRequeuingLimitExceeded,
    message: The workload is deactivated due to exceeding the maximum number of re-queuing retries}
  - {type: QuotaReserved, status: 'False', lastTransitionTime: '2026-01-01T00:00:00Z'}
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
