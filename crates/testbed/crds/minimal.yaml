# Stand-ins for the upstream CRDs. Each has only the rules that decide whether our writes succeed.
kind: CustomResourceDefinition
metadata: { name: podgroups.scheduling.volcano.sh }
spec:
  group: scheduling.volcano.sh
  scope: Namespaced
  names: { kind: PodGroup, plural: podgroups, shortNames: [pg] }
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                minMember: { type: integer, minimum: 0 }
                queue: { type: string, default: default }
---
kind: CustomResourceDefinition
metadata: { name: jobs.batch.volcano.sh }
spec:
  group: batch.volcano.sh
  scope: Namespaced
  names: { kind: Job, plural: jobs, shortNames: [vcjob] }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
---
kind: CustomResourceDefinition
metadata: { name: queues.scheduling.volcano.sh }
spec:
  group: scheduling.volcano.sh
  scope: Cluster
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources: { status: {} }
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
---
kind: CustomResourceDefinition
metadata: { name: batchsandboxes.sandbox.opensandbox.io }
spec:
  group: sandbox.opensandbox.io
  scope: Namespaced
  names: { kind: BatchSandbox, plural: batchsandboxes, shortNames: [bsbx] }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                replicas: { type: integer, default: 1, minimum: 0 }
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              required: [replicas, allocated, ready, taskRunning, taskSucceed, taskFailed, taskPending, taskUnknown]
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      type: { type: string, enum: [Ready, Progressing, Paused, PauseFailed, ResumeFailed, PodFailed] }
---
kind: CustomResourceDefinition
metadata: { name: pools.sandbox.opensandbox.io }
spec:
  group: sandbox.opensandbox.io
  scope: Namespaced
  names: { kind: Pool, plural: pools }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
---
kind: CustomResourceDefinition
metadata: { name: nodeclaims.nebula.inftyai.com }
spec:
  group: nebula.inftyai.com
  scope: Cluster
  names: { kind: NodeClaim, plural: nodeclaims, shortNames: [nc] }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
---
kind: CustomResourceDefinition
metadata: { name: sandboxes.nebula.inftyai.com }
spec:
  group: nebula.inftyai.com
  scope: Namespaced
  names: { kind: Sandbox, plural: sandboxes }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
---
kind: CustomResourceDefinition
metadata: { name: workloads.kueue.x-k8s.io }
spec:
  group: kueue.x-k8s.io
  scope: Namespaced
  names: { kind: Workload, plural: workloads, shortNames: [kwl] }
  versions:
    - name: v1beta1
      served: true
      storage: false
      subresources: { status: {} }
      schema: &workload
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                # As in Kueue, an admission cannot lose its queue, and these lists merge by key.
                admission:
                  type: object
                  required: [clusterQueue]
                  properties:
                    clusterQueue: { type: string }
                    podSetAssignments: &by-name
                      type: array
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [name]
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        required: [name]
                        properties: { name: { type: string } }
                admissionChecks: *by-name
                unhealthyNodes: *by-name
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    required: [type, status, reason, message, lastTransitionTime]
                    properties: { type: { type: string } }
    - { name: v1beta2, served: true, storage: true, subresources: { status: {} }, schema: *workload }
---
kind: CustomResourceDefinition
metadata: { name: resourceflavors.kueue.x-k8s.io }
spec:
  group: kueue.x-k8s.io
  scope: Cluster
  names: { kind: ResourceFlavor, plural: resourceflavors }
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema: &any { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
    - { name: v1beta2, served: true, storage: true, schema: *any }
---
kind: CustomResourceDefinition
metadata: { name: topologies.kueue.x-k8s.io }
spec:
  group: kueue.x-k8s.io
  scope: Cluster
  names: { kind: Topology, plural: topologies }
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema: &any { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
    - { name: v1beta2, served: true, storage: true, schema: *any }
---
kind: CustomResourceDefinition
metadata: { name: localqueues.kueue.x-k8s.io }
spec:
  group: kueue.x-k8s.io
  scope: Namespaced
  names: { kind: LocalQueue, plural: localqueues }
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema: &any { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
    - { name: v1beta2, served: true, storage: true, schema: *any }
---
kind: CustomResourceDefinition
metadata: { name: clusterqueues.kueue.x-k8s.io }
spec:
  group: kueue.x-k8s.io
  scope: Cluster
  names: { kind: ClusterQueue, plural: clusterqueues }
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema: &any { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
    - { name: v1beta2, served: true, storage: true, schema: *any }
