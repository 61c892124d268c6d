# The CronJob cron-never is set for 30 February, as its Warning Event says.
# Never|Blocked: explain cronjob/cron-never -n lab --now=2026-12-29T05:13:59Z
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: CronJob, name: cron-forbid-run, namespace: lab, uid: dba13174}
lastTimestamp: '2026-12-29T05:12:00Z'
message: Created job cron-forbid-run-29975352
metadata: {creationTimestamp: '2026-12-29T05:12:00Z', name: cron-forbid-run.18f5a16e051fcc95, namespace: lab, uid: d75489a7}
reason: SuccessfulCreate
source: {component: cronjob-controller}
type: Normal
---
apiVersion: v1
kind: Event
count: 2
involvedObject: {apiVersion: batch/v1, kind: CronJob, name: cron-forbid-run, namespace: lab, uid: dba13174}
lastTimestamp: '2026-12-29T05:14:00Z'
message: Not starting job because prior execution is running and concurrency policy is Forbid
metadata: {creationTimestamp: '2026-12-29T05:13:00Z', name: cron-forbid-run.18f5a17bfcebd82f, namespace: lab, uid: c5e3ede7}
reason: JobAlreadyActive
source: {component: cronjob-controller}
type: Normal
---
apiVersion: v1
kind: Event
count: 1
involvedObject: {apiVersion: batch/v1, kind: CronJob, name: cron-never, namespace: lab, uid: b612c827}
lastTimestamp: '2026-12-29T05:11:43Z'
message: 'invalid schedule: 0 0 30 2 * : time difference between two schedules is less than 1 second'
metadata: {creationTimestamp: '2026-12-29T05:11:43Z', name: cron-never.18f5a16a162254d7, namespace: lab, uid: c531d4cb}
reason: InvalidSchedule
source: {component: cronjob-controller}
type: Warning
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:22Z', labels: {kubernetes.io/hostname: gpu-5, pool: h100}, name: gpu-5, uid: 73ee01c5}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:22Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:12:00Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: cron-forbid-run, batch.kubernetes.io/controller-uid: '9655e654'}, name: cron-forbid-run-29975352-qjxzr, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: cron-forbid-run-29975352, uid: '9655e654'}], uid: aa5fc68a}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi}, requests: {cpu: '1', memory: 4Gi}}}], nodeName: gpu-5, priority: 0, restartPolicy: Never, schedulerName: default-scheduler}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:12:00Z', status: 'True', type: Initialized}, {lastTransitionTime: '2026-12-29T05:12:00Z', status: 'True', type: Ready}, {lastTransitionTime: '2026-12-29T05:12:00Z', status: 'True', type: ContainersReady}, {lastTransitionTime: '2026-12-29T05:12:00Z', status: 'True', type: PodScheduled}], containerStatuses: [{lastState: {}, name: main, ready: true, restartCount: 0, state: {running: {startedAt: '2026-12-29T05:12:00Z'}}}], phase: Running, startTime: '2026-12-29T05:12:00Z'}
---
apiVersion: batch/v1
kind: CronJob
metadata: {creationTimestamp: '2026-12-29T05:11:42Z', labels: {app: cron-forbid-run}, name: cron-forbid-run, namespace: lab, uid: dba13174}
spec: {concurrencyPolicy: Forbid, failedJobsHistoryLimit: 1, jobTemplate: {metadata: {labels: {app: cron-forbid-run}}, spec: {backoffLimit: 6, completions: 1, parallelism: 1, template: {metadata: {labels: {app: cron-forbid-run}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi}, requests: {cpu: '1', memory: 4Gi}}}], restartPolicy: Never, schedulerName: default-scheduler}}}}, schedule: '* * * * *', successfulJobsHistoryLimit: 3, suspend: false}
status: {active: [{apiVersion: batch/v1, kind: Job, name: cron-forbid-run-29975352, namespace: lab, uid: '9655e654'}], lastScheduleTime: '2026-12-29T05:12:00Z'}
---
apiVersion: batch/v1
kind: CronJob
metadata: {creationTimestamp: '2026-12-29T05:11:43Z', labels: {app: cron-never}, name: cron-never, namespace: lab, uid: b612c827}
spec: {concurrencyPolicy: Allow, failedJobsHistoryLimit: 1, jobTemplate: {metadata: {labels: {app: cron-never}}, spec: {backoffLimit: 6, completions: 1, parallelism: 1, template: {metadata: {labels: {app: cron-never}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi}, requests: {cpu: '1', memory: 4Gi}}}], restartPolicy: Never, schedulerName: default-scheduler}}}}, schedule: 0 0 30 2 *, successfulJobsHistoryLimit: 3, suspend: false}
status: {}
---
apiVersion: batch/v1
kind: CronJob
metadata: {creationTimestamp: '2026-12-29T05:11:41Z', labels: {app: cron-susp}, name: cron-susp, namespace: lab, uid: 782dc84f}
spec: {concurrencyPolicy: Allow, failedJobsHistoryLimit: 1, jobTemplate: {metadata: {labels: {app: cron-susp}}, spec: {backoffLimit: 6, completions: 1, parallelism: 1, template: {metadata: {labels: {app: cron-susp}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi}, requests: {cpu: '1', memory: 4Gi}}}], restartPolicy: Never, schedulerName: default-scheduler}}}}, schedule: '* * * * *', successfulJobsHistoryLimit: 3, suspend: true}
status: {}
---
apiVersion: batch/v1
kind: Job
metadata: {annotations: {batch.kubernetes.io/cronjob-scheduled-timestamp: '2026-12-29T05:12:00Z'}, creationTimestamp: '2026-12-29T05:12:00Z', labels: {app: cron-forbid-run}, name: cron-forbid-run-29975352, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: CronJob, name: cron-forbid-run, uid: dba13174}], uid: '9655e654'}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: '9655e654'}}, suspend: false, template: {metadata: {labels: {app: cron-forbid-run, batch.kubernetes.io/controller-uid: '9655e654'}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi}, requests: {cpu: '1', memory: 4Gi}}}], restartPolicy: Never, schedulerName: default-scheduler}}}
status: {active: 1, ready: 1, startTime: '2026-12-29T05:12:00Z', terminating: 0}
