# A Workload waits in a ClusterQueue that an administrator has put on hold.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: main, uid: cluster-queue, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {stopPolicy: Hold, namespaceSelector: {}}
status: {conditions: [{type: Active, status: 'False', message: "Can't admit new workloads: is stopped."}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: main, namespace: team, uid: local-queue, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {clusterQueue: main}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: job-train, namespace: team, uid: workload, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {queueName: main, podSets: [{name: main, count: 1}]}
status: {conditions: [{type: QuotaReserved, status: 'False', message: ClusterQueue main is inactive}]}
---
{apiVersion: v1, kind: PodList, items: []}
