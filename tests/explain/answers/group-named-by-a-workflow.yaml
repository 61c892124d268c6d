# A step of a Workflow still needs the group.
# Blocked: explain podgroup/gang -n ml --now=2026-01-01T01:00:00Z
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default, uid: queue-default, creationTimestamp: '2026-01-01T00:00:00Z'}
spec: {weight: 1}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: gang, uid: podgroup-gang, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec: {queue: default, minMember: 1, minResources: {nvidia.com/gpu: '1'}}
status: {phase: Inqueue}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: w, uid: workflow-w, creationTimestamp: '2026-01-01T00:00:00Z', namespace: ml}
spec:
  entrypoint: m
  suspend: true
  templates:
  - name: m
    schedulerName: volcano
    metadata: {annotations: {scheduling.k8s.io/group-name: gang}}
    container: {name: main, resources: {requests: {cpu: '1', nvidia.com/gpu: '1'}, limits: {nvidia.com/gpu: '1'}}}
status: {phase: Running}
---
apiVersion: v1
kind: PodList
items: []
---
apiVersion: batch/v1
kind: JobList
items: []
---
apiVersion: batch/v1
kind: CronJobList
items: []
---
apiVersion: apps/v1
kind: ReplicaSetList
items: []
---
apiVersion: apps/v1
kind: StatefulSetList
items: []
---
apiVersion: apps/v1
kind: DaemonSetList
items: []
