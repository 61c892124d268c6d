# It is hourly and six days old.
# Unknown: explain cronjob/c -n ml --now=2026-03-10T12:00:00Z
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: c, uid: cronjob-c, creationTimestamp: '2026-03-04T06:00:00Z', namespace: ml}
spec:
  schedule: 0 * * * *
  jobTemplate:
    spec:
      template:
        metadata: {}
        spec:
          restartPolicy: Never
          containers: [{name: main, resources: {requests: {cpu: '1', memory: 4Gi}, limits: {memory: 4Gi}}}]
  startingDeadlineSeconds: 5
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: batch/v1
kind: JobList
items: []
