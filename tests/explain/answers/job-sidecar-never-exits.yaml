# The job's own container succeeded 53 minutes ago, but the injected istio-proxy container runs on, so the pod and the
# Job never complete.
# Blocked: explain job/sweep-v8c2hw5d -n tuning --now=2026-01-01T01:00:00Z
---
apiVersion: v1
kind: Namespace
metadata: {name: tuning, uid: cff89e9e, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/metadata.name: tuning, istio-injection: enabled}}
spec: {finalizers: [kubernetes]}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, uid: 6c5fa9d7, creationTimestamp: '2025-12-01T09:00:00Z', labels: {kubernetes.io/hostname: cpu-1}}
spec: {}
status: {capacity: {cpu: '32', memory: 128Gi, pods: '110'}, allocatable: {cpu: '32', memory: 128Gi, pods: '110'}, conditions: [{type: Ready, status: 'True', reason: KubeletReady, lastTransitionTime: '2025-12-01T09:00:00Z'}]}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: sweep, namespace: tuning, uid: 112479c3, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {objective: {type: minimize, objectiveMetricName: loss}, algorithm: {algorithmName: random}, maxTrialCount: 1, parallelTrialCount: 1}
status: {startTime: '2026-01-01T00:00:00Z', trials: 1, trialsRunning: 1, runningTrialList: [sweep-v8c2hw5d], conditions: [{type: Created, status: 'True', reason: ExperimentCreated, message: Experiment is created, lastTransitionTime: '2026-01-01T00:00:00Z'}, {type: Running, status: 'True', reason: ExperimentRunning, message: Experiment is running, lastTransitionTime: '2026-01-01T00:00:20Z'}]}
---
apiVersion: kubeflow.org/v1beta1
kind: Trial
metadata: {name: sweep-v8c2hw5d, namespace: tuning, uid: f84f0ebe, creationTimestamp: '2026-01-01T00:00:20Z', labels: {katib.kubeflow.org/experiment: sweep}, ownerReferences: [{apiVersion: kubeflow.org/v1beta1, kind: Experiment, name: sweep, uid: 112479c3, controller: true}]}
spec: {objective: {type: minimize, objectiveMetricName: loss}, primaryContainerName: fit, parameterAssignments: [{name: rate, value: '0.02'}], runSpec: {apiVersion: batch/v1, kind: Job, metadata: {name: sweep-v8c2hw5d, namespace: tuning}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: fit, resources: {requests: {cpu: '4', memory: 8Gi}}}]}}}}}
status: {startTime: '2026-01-01T00:00:20Z', conditions: [{type: Created, status: 'True', reason: TrialCreated, message: Trial is created, lastTransitionTime: '2026-01-01T00:00:20Z'}, {type: Running, status: 'True', reason: TrialRunning, message: Trial is running, lastTransitionTime: '2026-01-01T00:00:20Z'}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-v8c2hw5d, namespace: tuning, uid: f8837432, creationTimestamp: '2026-01-01T00:00:20Z', ownerReferences: [{apiVersion: kubeflow.org/v1beta1, kind: Trial, name: sweep-v8c2hw5d, uid: f84f0ebe, controller: true}]}
spec: {parallelism: 1, completions: 1, backoffLimit: 6, selector: {matchLabels: {batch.kubernetes.io/controller-uid: f8837432}}, template: {metadata: {labels: {batch.kubernetes.io/controller-uid: f8837432}}, spec: {restartPolicy: Never, containers: [{name: fit, resources: {requests: {cpu: '4', memory: 8Gi}}}]}}}
status: {startTime: '2026-01-01T00:00:20Z', active: 1, ready: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: sweep-v8c2hw5d-n3gxp, namespace: tuning, uid: 7173f08b, creationTimestamp: '2026-01-01T00:00:20Z', labels: {batch.kubernetes.io/controller-uid: f8837432, security.istio.io/tlsMode: istio}, annotations: {sidecar.istio.io/status: '{"initContainers":["istio-init"],"containers":["istio-proxy"]}'}, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sweep-v8c2hw5d, uid: f8837432, controller: true}], finalizers: [batch.kubernetes.io/job-tracking]}
spec: {restartPolicy: Never, containers: [{name: fit, resources: {requests: {cpu: '4', memory: 8Gi}}}, {name: istio-proxy, resources: {requests: {cpu: 100m, memory: 128Mi}}}, {name: metrics-logger-and-collector, resources: {requests: {cpu: 50m, memory: 10Mi}}}], schedulerName: default-scheduler, initContainers: [{name: istio-init}], nodeName: cpu-1}
status: {phase: Running, startTime: '2026-01-01T00:00:20Z', conditions: [{type: Initialized, status: 'True', lastTransitionTime: '2026-01-01T00:00:20Z'}, {type: Ready, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [fit metrics-logger-and-collector]', lastTransitionTime: '2026-01-01T00:07:01Z'}, {type: ContainersReady, status: 'False', reason: ContainersNotReady, message: 'containers with unready status: [fit metrics-logger-and-collector]', lastTransitionTime: '2026-01-01T00:07:01Z'}, {type: PodScheduled, status: 'True', lastTransitionTime: '2026-01-01T00:00:20Z'}], initContainerStatuses: [{name: istio-init, ready: true, restartCount: 0, state: {terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T00:00:22Z', finishedAt: '2026-01-01T00:00:23Z'}}}], containerStatuses: [{name: fit, ready: false, restartCount: 0, state: {terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T00:00:25Z', finishedAt: '2026-01-01T00:07:00Z'}}}, {name: istio-proxy, ready: true, restartCount: 0, state: {running: {startedAt: '2026-01-01T00:00:25Z'}}}, {name: metrics-logger-and-collector, ready: false, restartCount: 0, state: {terminated: {exitCode: 0, reason: Completed, startedAt: '2026-01-01T00:00:26Z', finishedAt: '2026-01-01T00:07:04Z'}}}]}
