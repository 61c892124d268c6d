# The Spark operator runs with --namespaces=default, so it never sees the application sales in etl, which has no
# status, no Event and no pod.
# Blocked: explain sparkapplication/sales -n etl --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: etl, uid: 86f30bee, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: etl}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: default, uid: 973a9066, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: default}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: spark-operator, uid: b2eabd61, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: spark-operator}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: dc0d2e23, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '32', memory: 128Gi, pods: '110'}, allocatable: {cpu: '32', memory: 128Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: spark-operator-controller, namespace: spark-operator, uid: c1013793, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: spark-operator, app.kubernetes.io/component: controller}}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: spark-operator, app.kubernetes.io/component: controller}}, template: {metadata: {labels: {app.kubernetes.io/name: spark-operator, app.kubernetes.io/component: controller}}, spec: {restartPolicy: Always, containers: [{name: spark-operator-controller, args: [controller, start, --namespaces=default, --leader-election=true, --leader-election-lock-name=spark-operator-controller-lock, --leader-election-lock-namespace=spark-operator]}]}}}
status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: spark-operator-controller-6d8f7c9b54, namespace: spark-operator, uid: 86f52b26, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: spark-operator, app.kubernetes.io/component: controller, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: spark-operator-controller, uid: c1013793, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: spark-operator, app.kubernetes.io/component: controller, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app.kubernetes.io/name: spark-operator, app.kubernetes.io/component: controller, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, containers: [{name: spark-operator-controller, args: [controller, start, --namespaces=default, --leader-election=true, --leader-election-lock-name=spark-operator-controller-lock, --leader-election-lock-namespace=spark-operator]}]}}}
status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: spark-operator-controller-6d8f7c9b54-x2k7q, namespace: spark-operator, uid: 5658d4a0, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: spark-operator, app.kubernetes.io/component: controller, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: spark-operator-controller-6d8f7c9b54, uid: 86f52b26, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: spark-operator-controller, args: [controller, start, --namespaces=default, --leader-election=true, --leader-election-lock-name=spark-operator-controller-lock, --leader-election-lock-namespace=spark-operator]}], schedulerName: default-scheduler, nodeName: cpu-1}
status: {phase: Running, startTime: '2025-12-01T09:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}], containerStatuses: [{name: spark-operator-controller, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-01T09:00:00Z'}}}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: spark-operator-controller-lock, namespace: spark-operator, uid: 373cea45, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {holderIdentity: spark-operator-controller-6d8f7c9b54-x2k7q_fcb444c8-23d4-422d-ba2a-49aaae9cbb1c, leaseDurationSeconds: 15, acquireTime: '2025-12-01T09:00:00.000000Z', renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: spark, namespace: etl, uid: 11104ee7, creationTimestamp: '2025-12-01T09:00:00Z'}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: sales, namespace: etl, uid: 8138d1d0, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {type: Python, mode: cluster, sparkVersion: 4.0.0, mainApplicationFile: 'local:///app/report.py', driver: {cores: 1, memory: 2g}, executor: {instances: 1, cores: 1, memory: 2g}}
