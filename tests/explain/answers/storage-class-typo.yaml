# The claim data names the StorageClass fast-sdd, which does not exist.
# Blocked|Never: explain job/pvc -n lab --now=2026-12-29T05:13:59Z
---
apiVersion: v1
kind: Event
count: 11
involvedObject: {apiVersion: v1, kind: PersistentVolumeClaim, name: data, namespace: lab, uid: c3758dde}
lastTimestamp: '2026-12-29T05:13:47Z'
message: storageclass.storage.k8s.io "fast-sdd" not found
metadata: {creationTimestamp: '2026-12-29T05:11:28Z', name: data.18f5a166b0806403, namespace: lab, uid: 8a223231}
reason: ProvisioningFailed
source: {component: persistentvolume-controller}
type: Warning
---
apiVersion: v1
kind: Node
metadata: {annotations: {node.alpha.kubernetes.io/ttl: '0'}, creationTimestamp: '2026-12-29T05:11:21Z', labels: {kubernetes.io/hostname: gpu-4, pool: h100}, name: gpu-4, uid: 8415f747}
spec: {}
status: {allocatable: {cpu: '64', ephemeral-storage: 1Ti, memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}, conditions: [{lastTransitionTime: '2026-12-29T05:11:21Z', reason: KubeletReady, status: 'True', type: Ready}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {creationTimestamp: '2026-12-29T05:11:28Z', finalizers: [kubernetes.io/pvc-protection], name: data, namespace: lab, uid: c3758dde}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Ti}}, storageClassName: fast-sdd, volumeMode: Filesystem}
status: {phase: Pending}
---
apiVersion: v1
kind: Pod
metadata: {creationTimestamp: '2026-12-29T05:11:36Z', finalizers: [batch.kubernetes.io/job-tracking], labels: {app: pvc, batch.kubernetes.io/controller-uid: 04673a30}, name: pvc-vnmw6, namespace: lab, ownerReferences: [{apiVersion: batch/v1, controller: true, kind: Job, name: pvc, uid: 04673a30}], uid: af90d3e6}
spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: h100}, priority: 0, restartPolicy: Never, schedulerName: default-scheduler, volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]}
status: {conditions: [{lastTransitionTime: '2026-12-29T05:11:36Z', message: '0/6 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found', reason: Unschedulable, status: 'False', type: PodScheduled}], phase: Pending}
---
apiVersion: batch/v1
kind: Job
metadata: {creationTimestamp: '2026-12-29T05:11:36Z', labels: {app: pvc}, name: pvc, namespace: lab, uid: 04673a30}
spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, selector: {matchLabels: {batch.kubernetes.io/controller-uid: 04673a30}}, suspend: false, template: {metadata: {labels: {app: pvc, batch.kubernetes.io/controller-uid: 04673a30}}, spec: {containers: [{name: main, resources: {limits: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}, requests: {cpu: '1', memory: 4Gi, nvidia.com/gpu: '1'}}}], nodeSelector: {pool: h100}, restartPolicy: Never, schedulerName: default-scheduler, volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]}}}
status: {active: 1, ready: 0, startTime: '2026-12-29T05:11:36Z', terminating: 0}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {creationTimestamp: '2026-12-29T05:11:28Z', name: fast-ssd, uid: 518bdf03}
provisioner: example.com/csi
reclaimPolicy: Delete
volumeBindingMode: Immediate
