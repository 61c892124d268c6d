# JobSet's webhook mpod.kb.io must pass every new pod in the cluster, and nothing serves it, because it also refuses
# the pod of its own Deployment, jobset-controller-manager.
# Blocked: explain job/resize -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: fcb7f2d4, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: jobset-system, uid: 25eab2f3, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: jobset-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: c8d5bc27, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '32', memory: 128Gi, pods: '110'}, allocatable: {cpu: '32', memory: 128Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: jobset-mutating-webhook-configuration, uid: 6515665e, creationTimestamp: '2026-01-01T00:00:00Z'}
webhooks: [{name: mpod.kb.io, failurePolicy: Fail, timeoutSeconds: 10, namespaceSelector: {}, objectSelector: {}, clientConfig: {service: {name: jobset-webhook-service, namespace: jobset-system, path: /mutate--v1-pod, port: 443}}, rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods], scope: '*'}]}]
---
apiVersion: v1
kind: Service
metadata: {name: jobset-webhook-service, namespace: jobset-system, uid: 2d7cf90c, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {type: ClusterIP, clusterIP: 127.0.2.1, selector: {app.kubernetes.io/name: jobset, control-plane: controller-manager}, ports: [{port: 443, targetPort: 9443, protocol: TCP}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: jobset-webhook-service-r9d2f, namespace: jobset-system, uid: d9a1007b, creationTimestamp: '2026-01-01T00:00:00Z', labels: {kubernetes.io/service-name: jobset-webhook-service}, ownerReferences: [{apiVersion: v1, kind: Service, name: jobset-webhook-service, uid: 2d7cf90c, controller: true}]}
addressType: IPv4
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: jobset-controller-manager, namespace: jobset-system, uid: c4817853, creationTimestamp: '2026-01-01T00:00:00Z', labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager}}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: jobset, control-plane: controller-manager}}, template: {metadata: {labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager}}, spec: {restartPolicy: Always, containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 128Mi}}}]}}}
status: {unavailableReplicas: 1, conditions: [{type: Available, status: 'False', reason: MinimumReplicasUnavailable, message: Deployment does not have minimum availability., lastTransitionTime: '2026-01-01T00:00:00Z'}, {type: Progressing, status: 'False', reason: ProgressDeadlineExceeded, message: ReplicaSet "jobset-controller-manager-6d8f7c9b54" has timed out progressing., lastTransitionTime: '2026-01-01T00:10:01Z'}, {type: ReplicaFailure, status: 'True', reason: FailedCreate, message: 'Internal error occurred: failed calling webhook "mpod.kb.io": failed to call webhook: Post "https://jobset-webhook-service.jobset-system.svc:443/mutate--v1-pod?timeout=10s": no endpoints available for service "jobset-webhook-service"', lastTransitionTime: '2026-01-01T00:00:01Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: jobset-controller-manager-6d8f7c9b54, namespace: jobset-system, uid: b6e3dfba, creationTimestamp: '2026-01-01T00:00:00Z', labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: jobset-controller-manager, uid: c4817853, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: jobset, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 128Mi}}}]}}}
status: {replicas: 0, conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate, message: 'Internal error occurred: failed calling webhook "mpod.kb.io": failed to call webhook: Post "https://jobset-webhook-service.jobset-system.svc:443/mutate--v1-pod?timeout=10s": no endpoints available for service "jobset-webhook-service"', lastTransitionTime: '2026-01-01T00:00:01Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: jobset-controller-manager-6d8f7c9b54.18861d0812fdbcf6, namespace: jobset-system, uid: 1cd5b1bb, creationTimestamp: '2026-01-01T00:00:01Z'}
involvedObject: {apiVersion: apps/v1, kind: ReplicaSet, namespace: jobset-system, name: jobset-controller-manager-6d8f7c9b54, uid: b6e3dfba}
type: Warning
reason: FailedCreate
source: {component: replicaset-controller}
lastTimestamp: '2026-01-01T00:55:20Z'
count: 21
message: 'Error creating: Internal error occurred: failed calling webhook "mpod.kb.io": failed to call webhook: Post "https://jobset-webhook-service.jobset-system.svc:443/mutate--v1-pod?timeout=10s": no endpoints available for service "jobset-webhook-service"'
---
apiVersion: batch/v1
kind: Job
metadata: {name: resize, namespace: research, uid: be1d9408, creationTimestamp: '2026-01-01T00:05:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: be1d9408}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: be1d9408}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '2', memory: 4Gi}}}]}}}
status: {startTime: '2026-01-01T00:05:00Z', ready: 0}
---
apiVersion: v1
kind: Event
metadata: {name: resize.1886ff3d450159a1, namespace: research, uid: 8d1f6073, creationTimestamp: '2026-01-01T00:05:00Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: research, name: resize, uid: be1d9408}
type: Warning
reason: FailedCreate
source: {component: job-controller}
lastTimestamp: '2026-01-01T00:59:30Z'
count: 60
message: 'Error creating: Internal error occurred: failed calling webhook "mpod.kb.io": failed to call webhook: Post "https://jobset-webhook-service.jobset-system.svc:443/mutate--v1-pod?timeout=10s": no endpoints available for service "jobset-webhook-service"'
---
apiVersion: v1
kind: PodList
items: []
