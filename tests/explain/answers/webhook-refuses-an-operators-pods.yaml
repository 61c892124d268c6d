# A webhook with no endpoint refuses its pods.
# Blocked: explain pytorchjob/p -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: v1
kind: Namespace
metadata:
  name: ml
  uid: namespace-ml
  creationTimestamp: '2026-03-03T13:21:00Z'
  labels: {kubernetes.io/metadata.name: ml}
status: {phase: Active}
---
apiVersion: v1
kind: Node
metadata: {name: g1, uid: node-g1, creationTimestamp: '2026-03-03T13:21:00Z', labels: {kubernetes.io/hostname: g1}}
spec: {}
status:
  capacity: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  allocatable: {cpu: '64', memory: 256Gi, pods: '110', ephemeral-storage: 100Gi, nvidia.com/gpu: '8'}
  conditions:
  - type: Ready
    status: 'True'
    reason: ''
    lastTransitionTime: '2026-03-03T13:21:00Z'
    lastHeartbeatTime: '2026-03-10T12:00:00Z'
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: kyverno, uid: deployment-kyverno-ops, creationTimestamp: '2026-03-07T00:40:00Z', namespace: ops}
spec:
  replicas: 1
  selector: {matchLabels: {app: kyverno}}
  template:
    metadata: {labels: {app: kyverno}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status:
  replicas: 1
  readyReplicas: 0
  conditions: [{type: Available, status: 'False', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: kyverno-5d8
  uid: replicaset-kyverno-5d8-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: kyverno}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: kyverno, uid: deployment-kyverno-ops, controller: true}
spec:
  replicas: 1
  selector: {matchLabels: {app: kyverno}}
  template:
    metadata: {labels: {app: kyverno}}
    spec:
      restartPolicy: Always
      containers:
      - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
status: {replicas: 1, readyReplicas: 0}
---
apiVersion: v1
kind: Pod
metadata:
  name: kyverno-5d8-a
  uid: pod-kyverno-5d8-a-ops
  creationTimestamp: '2026-03-07T00:40:00Z'
  namespace: ops
  labels: {app: kyverno}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: kyverno-5d8, uid: replicaset-kyverno-5d8-ops, controller: true}
spec:
  restartPolicy: Always
  containers:
  - {name: manager, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}, args: [], env: []}
  schedulerName: default-scheduler
  nodeName: cpu-1
status:
  phase: Running
  startTime: '2026-03-07T00:40:00Z'
  conditions:
  - {type: PodScheduled, status: 'True', reason: '', lastTransitionTime: '2026-03-07T00:40:00Z'}
  - {type: Ready, status: 'False', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}
  - {type: ContainersReady, status: 'False', reason: '', lastTransitionTime: '2026-03-10T08:40:00Z'}
  containerStatuses:
  - name: manager
    ready: false
    restartCount: 20
    state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}
    lastState:
      terminated:
        exitCode: 137
        reason: OOMKilled
        startedAt: '2026-03-10T11:57:00Z'
        finishedAt: '2026-03-10T11:58:00Z'
  initContainerStatuses: []
---
apiVersion: v1
kind: Service
metadata: {name: kyverno-svc, uid: service-kyverno-svc-ops, creationTimestamp: '2026-03-10T10:00:00Z', namespace: ops}
spec: {selector: {app: kyverno}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: kv, uid: validatingwebhookconfiguration-kv, creationTimestamp: '2026-03-10T10:00:00Z'}
webhooks:
- name: v.kyverno
  failurePolicy: Fail
  clientConfig: {service: {namespace: ops, name: kyverno-svc}}
  rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: p, uid: pytorchjob-p, creationTimestamp: '2026-03-10T10:05:00Z', namespace: ml}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers:
          - name: main
            resources:
              requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}
              limits: {memory: 4Gi, nvidia.com/gpu: '1'}
status: {conditions: [{type: Created, status: 'True', reason: '', lastTransitionTime: '2026-03-10T10:20:00Z'}]}
---
apiVersion: v1
kind: Event
metadata: {name: p.29a9b626, uid: event-p.29a9b626, creationTimestamp: '2026-03-10T11:10:00Z', namespace: ml}
involvedObject: {apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: p, namespace: ml, uid: pytorchjob-p}
type: Warning
reason: FailedCreatePod
message: 'Error creating: Internal error occurred: failed calling webhook "v.kyverno": no endpoints available for service "kyverno-svc"'
firstTimestamp: '2026-03-10T11:10:00Z'
lastTimestamp: '2026-03-10T11:59:00Z'
count: 5
---
apiVersion: batch/v1
kind: Job
metadata: {name: j, uid: job-j, creationTimestamp: '2026-03-10T10:10:00Z', namespace: ml}
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: job-j}}
  template:
    metadata: {labels: {batch.kubernetes.io/controller-uid: job-j, batch.kubernetes.io/job-name: j}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        resources: {requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, limits: {memory: 4Gi, nvidia.com/gpu: '1'}}
status: {startTime: '2026-03-10T10:20:00Z'}
