# It should run every ten minutes, and has not for hours.
# Unknown: explain cronjob/c -n ml --now=2026-03-10T12:00:00Z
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
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: c, uid: cronjob-c, creationTimestamp: '2026-03-04T06:00:00Z', namespace: ml}
spec:
  schedule: '*/10 * * * *'
  jobTemplate:
    spec:
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
status: {lastScheduleTime: '2026-03-10T08:30:00Z'}
---
apiVersion: v1
kind: PodList
items: []
