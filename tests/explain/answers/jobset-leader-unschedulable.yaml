# The leader pod of pretrain asks for 8 GPUs and no node has more than 4, and the webhook's refusal of the followers
# for a missing node selector only follows from that.
# Never: explain jobset/pretrain -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 9c3a3e9e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: jobset-system, uid: bcdaf196, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: jobset-system}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-a, uid: 91fb9843, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-a, nvidia.com/gpu.present: 'true', example.com/rack: east}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '4'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '4'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-b, uid: 043b7b9e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-b, nvidia.com/gpu.present: 'true', example.com/rack: east}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '4'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '4'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-c, uid: eb0eb56b, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-c, nvidia.com/gpu.present: 'true', example.com/rack: east}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '4'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '4'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: jobset-controller-manager, namespace: jobset-system, uid: 91b3bf63, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager}}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: jobset, control-plane: controller-manager}}, template: {metadata: {labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager}}, spec: {restartPolicy: Always, containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 128Mi}}}]}}}
status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: 'True', reason: MinimumReplicasAvailable, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: jobset-controller-manager-6d8f7c9b54, namespace: jobset-system, uid: 47e11fd6, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: jobset-controller-manager, uid: 91b3bf63, controller: true}]}
spec: {replicas: 1, selector: {matchLabels: {app.kubernetes.io/name: jobset, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}}, template: {metadata: {labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}}, spec: {restartPolicy: Always, containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 128Mi}}}]}}}
status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: jobset-controller-manager-6d8f7c9b54-x2k7q, namespace: jobset-system, uid: e210c5ce, creationTimestamp: '2025-12-01T09:00:00Z', labels: {app.kubernetes.io/name: jobset, control-plane: controller-manager, pod-template-hash: 6d8f7c9b54}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: jobset-controller-manager-6d8f7c9b54, uid: 47e11fd6, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: manager, resources: {requests: {cpu: 500m, memory: 128Mi}}}], schedulerName: default-scheduler, nodeName: gpu-a}
status: {phase: Running, startTime: '2025-12-01T09:00:00Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-01T09:00:00Z'}], containerStatuses: [{name: manager, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-01T09:00:00Z'}}}]}
---
apiVersion: v1
kind: Service
metadata: {name: jobset-webhook-service, namespace: jobset-system, uid: 2d2220b9, creationTimestamp: '2025-12-01T09:00:00Z'}
spec: {type: ClusterIP, clusterIP: 127.0.2.1, selector: {app.kubernetes.io/name: jobset, control-plane: controller-manager}, ports: [{port: 443, targetPort: 9443, protocol: TCP}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: jobset-webhook-service-r9d2f, namespace: jobset-system, uid: 01a751f8, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/service-name: jobset-webhook-service}, ownerReferences: [{apiVersion: v1, kind: Service, name: jobset-webhook-service, uid: 2d2220b9, controller: true}]}
addressType: IPv4
endpoints: [{conditions: {ready: true, serving: true, terminating: false}, nodeName: gpu-a, targetRef: {kind: Pod, namespace: jobset-system, name: jobset-controller-manager-6d8f7c9b54-x2k7q, uid: e210c5ce}}]
ports: [{name: '', port: 9443, protocol: TCP}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: jobset-validating-webhook-configuration, uid: b6123b28, creationTimestamp: '2025-12-01T09:00:00Z'}
webhooks: [{name: vpod.kb.io, failurePolicy: Fail, timeoutSeconds: 10, namespaceSelector: {}, objectSelector: {matchExpressions: [{key: jobset.sigs.k8s.io/jobset-name, operator: Exists}]}, clientConfig: {service: {name: jobset-webhook-service, namespace: jobset-system, path: /validate--v1-pod, port: 443}}, rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods], scope: '*'}]}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: pretrain, namespace: research, uid: caa03d25, creationTimestamp: '2026-01-01T00:00:01Z', annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack}}
spec: {replicatedJobs: [{name: slice, replicas: 1, template: {spec: {parallelism: 3, completions: 3, completionMode: Indexed, backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}}}]}
status: {restarts: 0, replicatedJobsStatus: [{name: slice, active: 1, ready: 0, succeeded: 0, failed: 0, suspended: 0}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: pretrain-slice-0, namespace: research, uid: '03e30832', creationTimestamp: '2026-01-01T00:00:01Z', labels: {jobset.sigs.k8s.io/jobset-name: pretrain, jobset.sigs.k8s.io/replicatedjob-name: slice, jobset.sigs.k8s.io/job-index: '0', jobset.sigs.k8s.io/job-key: cd928f162c2d45ecaa94a2cf2c0b312a9d932087}, annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack}, ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: pretrain, uid: caa03d25, controller: true}]}
spec: {parallelism: 3, completions: 3, backoffLimit: 0, completionMode: Indexed, selector: {matchLabels: {batch.kubernetes.io/controller-uid: '03e30832'}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: '03e30832', jobset.sigs.k8s.io/jobset-name: pretrain, jobset.sigs.k8s.io/replicatedjob-name: slice, jobset.sigs.k8s.io/job-index: '0', jobset.sigs.k8s.io/job-key: cd928f162c2d45ecaa94a2cf2c0b312a9d932087}, annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}
status: {startTime: '2026-01-01T00:00:01Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: pretrain-slice-0-0-kq5vb, namespace: research, uid: 77a4b5d8, creationTimestamp: '2026-01-01T00:00:01Z', labels: {batch.kubernetes.io/controller-uid: '03e30832', jobset.sigs.k8s.io/jobset-name: pretrain, jobset.sigs.k8s.io/replicatedjob-name: slice, jobset.sigs.k8s.io/job-index: '0', jobset.sigs.k8s.io/job-key: cd928f162c2d45ecaa94a2cf2c0b312a9d932087, batch.kubernetes.io/job-completion-index: '0'}, annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: example.com/rack, batch.kubernetes.io/job-completion-index: '0'}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: pretrain-slice-0, uid: '03e30832', controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}], schedulerName: default-scheduler, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: example.com/rack, namespaceSelector: {}, labelSelector: {matchExpressions: [{key: jobset.sigs.k8s.io/job-key, operator: In, values: [cd928f162c2d45ecaa94a2cf2c0b312a9d932087]}]}}]}, podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: example.com/rack, namespaceSelector: {}, labelSelector: {matchExpressions: [{key: jobset.sigs.k8s.io/job-key, operator: Exists}, {key: jobset.sigs.k8s.io/job-key, operator: NotIn, values: [cd928f162c2d45ecaa94a2cf2c0b312a9d932087]}]}}]}}}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/3 nodes are available: 3 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.', lastTransitionTime: '2026-01-01T00:00:01Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: pretrain-slice-0-0-kq5vb.1886250402350181, namespace: research, uid: f2df54c1, creationTimestamp: '2026-01-01T00:00:01Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: pretrain-slice-0-0-kq5vb, uid: 77a4b5d8}
type: Warning
reason: FailedScheduling
source: {component: default-scheduler}
lastTimestamp: '2026-01-01T00:55:01Z'
count: 12
message: '0/3 nodes are available: 3 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.'
---
apiVersion: v1
kind: Event
metadata: {name: pretrain-slice-0.18869aa797608cdc, namespace: research, uid: 2e0ddd1f, creationTimestamp: '2026-01-01T00:00:01Z'}
involvedObject: {apiVersion: batch/v1, kind: Job, namespace: research, name: pretrain-slice-0, uid: '03e30832'}
type: Warning
reason: FailedCreate
source: {component: job-controller}
lastTimestamp: '2026-01-01T00:59:45Z'
count: 130
message: 'Error creating: admission webhook "vpod.kb.io" denied the request: follower pod node selector not set'
