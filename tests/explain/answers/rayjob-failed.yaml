# The RayJob has failed (jobStatus FAILED); its cluster still runs only because shutdownAfterJobFinishes is false.
# Failed: explain rayjob/etl -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: kube-system, uid: fa000003, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml, uid: fa000007, creationTimestamp: '2025-12-02T01:00:00Z'}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: node-1, uid: fa000001, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-1}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: v1
kind: Node
metadata: {name: node-2, uid: fa000002, creationTimestamp: '2025-12-02T01:00:00Z', labels: {kubernetes.io/hostname: node-2}}
status: {allocatable: {cpu: '64', memory: 256Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-02T01:00:00Z'}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-scheduler, namespace: kube-system, uid: fa000004, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-scheduler-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: kube-controller-manager, namespace: kube-system, uid: fa000005, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {holderIdentity: kube-controller-manager-0_1, leaseDurationSeconds: 15, renewTime: '2026-01-01T00:59:59.000000Z'}
---
apiVersion: v1
kind: Pod
metadata: {name: dns, namespace: kube-system, uid: fa000006, creationTimestamp: '2025-12-02T01:00:00Z'}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Always, containers: [{name: main}]}
status: {phase: Running, startTime: '2025-12-02T01:00:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2025-12-02T01:00:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2025-12-02T01:00:05Z'}], containerStatuses: [{name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2025-12-02T01:00:05Z'}}}]}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: etl, namespace: ml, uid: fa000008, creationTimestamp: '2026-01-01T00:20:00Z', finalizers: [ray.io/rayjob-finalizer]}
spec: {entrypoint: python etl.py, submissionMode: K8sJobMode, shutdownAfterJobFinishes: false, backoffLimit: 0, rayClusterSpec: {rayVersion: 2.46.0, headGroupSpec: {rayStartParams: {}, template: {spec: {restartPolicy: Always, containers: [{name: ray-head, resources: {requests: {cpu: '2'}}}]}}}, workerGroupSpecs: [{groupName: gpu, replicas: 1, minReplicas: 1, maxReplicas: 8, rayStartParams: {}, template: {spec: {restartPolicy: Always, containers: [{name: ray-worker, resources: {requests: {cpu: '4', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}}}]}}
status: {jobId: etl-k7m2p, rayClusterName: etl-x9z8w, jobStatus: FAILED, jobDeploymentStatus: Failed, reason: AppFailed, message: 'Job entrypoint command failed with exit code 1, last available logs (truncated to 20,000 chars):

    ValueError: no such column', failed: 1, succeeded: 0, startTime: '2026-01-01T00:20:00Z', endTime: '2026-01-01T00:40:00Z'}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: etl-x9z8w, namespace: ml, uid: fa000009, creationTimestamp: '2026-01-01T00:20:00Z', labels: {ray.io/originated-from-cr-name: etl, ray.io/originated-from-crd: RayJob}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: etl, uid: fa000008, controller: true}]}
spec: {rayVersion: 2.46.0, headGroupSpec: {rayStartParams: {}, template: {spec: {restartPolicy: Always, containers: [{name: ray-head, resources: {requests: {cpu: '2'}}}]}}}, workerGroupSpecs: [{groupName: gpu, replicas: 1, minReplicas: 1, maxReplicas: 8, rayStartParams: {}, template: {spec: {restartPolicy: Always, containers: [{name: ray-worker, resources: {requests: {cpu: '4', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}}}]}
status: {state: ready, desiredWorkerReplicas: 1, readyWorkerReplicas: 1, conditions: [{type: HeadPodReady, status: 'True', reason: HeadPodRunningAndReady, lastTransitionTime: '2026-01-01T00:20:05Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: etl-x9z8w-head-a1b2c, namespace: ml, uid: fa000010, creationTimestamp: '2026-01-01T00:20:00Z', labels: {ray.io/cluster: etl-x9z8w, ray.io/node-type: head, ray.io/group: headgroup, ray.io/is-ray-node: 'yes'}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: etl-x9z8w, uid: fa000009, controller: true}]}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Always, containers: [{name: ray-head, resources: {requests: {cpu: '2'}}}]}
status: {phase: Running, startTime: '2026-01-01T00:20:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:20:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:20:05Z'}], containerStatuses: [{name: ray-head, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:20:05Z'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: etl-x9z8w-gpu-worker-d3e4f, namespace: ml, uid: fa000011, creationTimestamp: '2026-01-01T00:20:00Z', labels: {ray.io/cluster: etl-x9z8w, ray.io/node-type: worker, ray.io/group: gpu, ray.io/is-ray-node: 'yes'}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: etl-x9z8w, uid: fa000009, controller: true}]}
spec: {nodeName: node-1, schedulerName: default-scheduler, restartPolicy: Always, containers: [{name: ray-worker, resources: {requests: {cpu: '4', nvidia.com/gpu: '4'}, limits: {nvidia.com/gpu: '4'}}}]}
status: {phase: Running, startTime: '2026-01-01T00:20:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:20:01Z'}, {type: Ready, status: 'True', lastTransitionTime: '2026-01-01T00:20:05Z'}], containerStatuses: [{name: ray-worker, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:20:05Z'}}}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: etl, namespace: ml, uid: fa000012, creationTimestamp: '2026-01-01T00:21:00Z', labels: {ray.io/originated-from-cr-name: etl, ray.io/originated-from-crd: RayJob}, ownerReferences: [{apiVersion: ray.io/v1, kind: RayJob, name: etl, uid: fa000008, controller: true}]}
spec: {parallelism: 1, completions: 1, backoffLimit: 2, suspend: false, selector: {matchLabels: {batch.kubernetes.io/controller-uid: fa000012}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: fa000012}}, spec: {restartPolicy: Never, containers: [{name: ray-job-submitter, resources: {requests: {cpu: '1'}}}]}}}
status: {startTime: '2026-01-01T00:21:00Z', completionTime: '2026-01-01T00:40:00Z', succeeded: 1, failed: 1, ready: 0, conditions: [{type: SuccessCriteriaMet, status: 'True', reason: CompletionsReached, lastTransitionTime: '2026-01-01T00:40:00Z'}, {type: Complete, status: 'True', reason: CompletionsReached, lastTransitionTime: '2026-01-01T00:40:00Z'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: etl-g5h6j, namespace: ml, uid: fa000013, creationTimestamp: '2026-01-01T00:21:00Z', labels: {batch.kubernetes.io/controller-uid: fa000012}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: etl, uid: fa000012, controller: true}]}
spec: {nodeName: node-2, schedulerName: default-scheduler, restartPolicy: Never, containers: [{name: ray-job-submitter, resources: {requests: {cpu: '1'}}}]}
status: {phase: Failed, startTime: '2026-01-01T00:21:01Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:21:01Z'}, {type: Ready, status: 'False', reason: PodFailed, lastTransitionTime: '2026-01-01T00:39:00Z'}], containerStatuses: [{name: ray-job-submitter, ready: false, restartCount: 0, state: {terminated: {exitCode: 1, reason: Error, startedAt: '2026-01-01T00:21:05Z', finishedAt: '2026-01-01T00:39:00Z'}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: etl-k7m8n, namespace: ml, uid: fa000014, creationTimestamp: '2026-01-01T00:39:10Z', labels: {batch.kubernetes.io/controller-uid: fa000012}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: etl, uid: fa000012, controller: true}]}
spec: {nodeName: node-2, schedulerName: default-scheduler, restartPolicy: Never, containers: [{name: ray-job-submitter, resources: {requests: {cpu: '1'}}}]}
status: {phase: Succeeded, startTime: '2026-01-01T00:39:11Z', conditions: [{type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:39:11Z'}, {type: Ready, status: 'False', reason: PodCompleted, lastTransitionTime: '2026-01-01T00:39:58Z'}], containerStatuses: [{name: ray-job-submitter, ready: false, restartCount: 0, state: {terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T00:39:15Z', finishedAt: '2026-01-01T00:39:58Z'}}}]}
