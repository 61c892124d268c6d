# The RayJob search/embed-docs succeeded 50 minutes ago, but without shutdownAfterJobFinishes its cluster stays and
# holds all 8 GPUs, for which train waits.
# Blocked: explain job/train -n research --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: search, uid: 1aefb9c2, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: search}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: research, uid: 6341440e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: research}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-1, uid: 906fb797, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: gpu-1, nvidia.com/gpu.present: 'true'}}
spec: {}
status: {capacity: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, allocatable: {cpu: '64', memory: 256Gi, pods: '110', nvidia.com/gpu: '8'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: embed-docs, namespace: search, uid: f7fd8fdb, creationTimestamp: '2026-01-01T00:00:00Z', finalizers: [ray.io/rayjob-finalizer]}
spec: {entrypoint: python embed.py, submissionMode: K8sJobMode, shutdownAfterJobFinishes: false, ttlSecondsAfterFinished: 0, rayClusterSpec: {rayVersion: 2.50.0, headGroupSpec: {rayStartParams: {}, template: {spec: {containers: [{name: ray-head, resources: {requests: {cpu: '2', memory: 8Gi}}}]}}}, workerGroupSpecs: [{groupName: gpu, replicas: 1, minReplicas: 1, maxReplicas: 1, rayStartParams: {}, template: {spec: {containers: [{name: ray-worker, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}]}}
status: {jobId: embed-docs-p4w9z, rayClusterName: embed-docs-7hq2m, jobStatus: SUCCEEDED, jobDeploymentStatus: Complete, message: Job finished successfully., startTime: '2026-01-01T00:00:00Z', endTime: '2026-01-01T00:10:04Z', succeeded: 1, failed: 0}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: embed-docs-7hq2m, namespace: search, uid: dfaa4edb, creationTimestamp: '2026-01-01T00:00:00Z', labels: {ray.io/originated-from-cr-name: embed-docs, ray.io/originated-from-crd: RayJob}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: embed-docs, uid: f7fd8fdb, controller: true}]}
spec: {rayVersion: 2.50.0, headGroupSpec: {rayStartParams: {}, template: {spec: {containers: [{name: ray-head, resources: {requests: {cpu: '2', memory: 8Gi}}}]}}}, workerGroupSpecs: [{groupName: gpu, replicas: 1, minReplicas: 1, maxReplicas: 1, rayStartParams: {}, template: {spec: {containers: [{name: ray-worker, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}]}}}]}
status: {state: ready, desiredWorkerReplicas: 1, readyWorkerReplicas: 1, availableWorkerReplicas: 1, desiredGPU: '8', conditions: [{type: HeadPodReady, status: 'True', reason: HeadPodRunningAndReady, message: '', lastTransitionTime: '2026-01-01T00:00:08Z'}, {type: RayClusterProvisioned, status: 'True', reason: AllPodRunningAndReadyFirstTime, message: All Ray Pods are ready for the first time, lastTransitionTime: '2026-01-01T00:00:08Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: embed-docs-7hq2m-head-c8vtn, namespace: search, uid: 8bf9360d, creationTimestamp: '2026-01-01T00:00:01Z', labels: {ray.io/cluster: embed-docs-7hq2m, ray.io/node-type: head, ray.io/group: headgroup}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: embed-docs-7hq2m, uid: dfaa4edb, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: ray-head, resources: {requests: {cpu: '2', memory: 8Gi}}}], schedulerName: default-scheduler, nodeName: gpu-1}
status: {phase: Running, startTime: '2026-01-01T00:00:01Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}], containerStatuses: [{name: ray-head, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:06Z'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: embed-docs-7hq2m-gpu-worker-m5dxl, namespace: search, uid: c306cda5, creationTimestamp: '2026-01-01T00:00:01Z', labels: {ray.io/cluster: embed-docs-7hq2m, ray.io/node-type: worker, ray.io/group: gpu}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: embed-docs-7hq2m, uid: dfaa4edb, controller: true}]}
spec: {restartPolicy: Always, containers: [{name: ray-worker, resources: {requests: {cpu: '16', memory: 64Gi, nvidia.com/gpu: '8'}, limits: {nvidia.com/gpu: '8'}}}], schedulerName: default-scheduler, nodeName: gpu-1}
status: {phase: Running, startTime: '2026-01-01T00:00:01Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T00:00:06Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:01Z'}], containerStatuses: [{name: ray-worker, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:06Z'}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: embed-docs, namespace: search, uid: 9f8d6a96, creationTimestamp: '2026-01-01T00:00:10Z', labels: {ray.io/originated-from-cr-name: embed-docs, ray.io/originated-from-crd: RayJob}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: embed-docs, uid: f7fd8fdb, controller: true}]}
spec: {parallelism: 1, completions: 1, backoffLimit: 2, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 9f8d6a96}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: 9f8d6a96}}, spec: {restartPolicy: Never, containers: [{name: ray-job-submitter, resources: {requests: {cpu: 500m, memory: 200Mi}}}]}}}
status: {startTime: '2026-01-01T00:00:10Z', completionTime: '2026-01-01T00:10:03Z', succeeded: 1, ready: 0, conditions: [{type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-01-01T00:10:03Z'}, {type: Complete, status: 'True', reason: CompletionsReached, message: Reached expected number of succeeded pods, lastTransitionTime: '2026-01-01T00:10:03Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: embed-docs-zb6rk, namespace: search, uid: 90ebaaf3, creationTimestamp: '2026-01-01T00:00:10Z', labels: {batch.kubernetes.io/controller-uid: 9f8d6a96}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: embed-docs, uid: 9f8d6a96, controller: true}]}
spec: {restartPolicy: Never, containers: [{name: ray-job-submitter, resources: {requests: {cpu: 500m, memory: 200Mi}}}], schedulerName: default-scheduler, nodeName: gpu-1}
status: {phase: Succeeded, startTime: '2026-01-01T00:00:10Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:10Z'}, {type: Ready, status: 'False', reason: PodCompleted, lastTransitionTime: '2026-01-01T00:10:01Z'}, {type: ContainersReady, status: 'False', reason: PodCompleted, lastTransitionTime: '2026-01-01T00:10:01Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:10Z'}], containerStatuses: [{name: ray-job-submitter, ready: false, restartCount: 0, state: {terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T00:00:12Z', finishedAt: '2026-01-01T00:10:00Z'}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: research, uid: fab7c1e2, creationTimestamp: '2026-01-01T00:15:00Z'}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fab7c1e2}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fab7c1e2}}, spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}}}
status: {startTime: '2026-01-01T00:15:00Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: train-w7n4s, namespace: research, uid: 200648f2, creationTimestamp: '2026-01-01T00:15:00Z', labels: {batch.kubernetes.io/controller-uid: fab7c1e2}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: fab7c1e2, controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, containers: [{name: main, resources: {requests: {cpu: '8', memory: 32Gi, nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}], schedulerName: default-scheduler}
status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.', lastTransitionTime: '2026-01-01T00:15:00Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: train-w7n4s.1886407c9c43d61f, namespace: research, uid: d4319c9e, creationTimestamp: '2026-01-01T00:15:00Z'}
involvedObject: {apiVersion: v1, kind: Pod, namespace: research, name: train-w7n4s, uid: 200648f2}
type: Warning
reason: FailedScheduling
source: {component: default-scheduler}
lastTimestamp: '2026-01-01T00:55:00Z'
count: 9
message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu. no new claims to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.'
