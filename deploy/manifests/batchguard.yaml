# Rendered from deploy/chart by `cargo xtask manifests`. Do not edit.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: batchguard
  namespace: "batchguard-system"
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: batchguard
      app.kubernetes.io/instance: batchguard
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: "batchguard"
  namespace: "batchguard-system"
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: batchguard
  namespace: "batchguard-system"
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
data:
  config.yaml: |
    apiVersion: batchguard.io/v1
    dryRun: false
    featureGates:
      BatchSandboxFinalizer: true
      BatchSandboxLifecycle: false
      Diagnosis: true
      FailedNodeReplacement: false
      NodeClaimRelease: true
      OrphanedGroupRelease: false
      OrphanedWorkloadRelease: false
      PodGroupBinding: true
      PodReaping: true
      SkipReassignmentForPodOwnedWorkloads: true
      StuckPodRelease: false
      WorkloadReassignment: true
    leaderElect: true
    leaderElectionId: batchguard
    leaderElectionNamespace: batchguard-system
    logFormat: json
    namespaces: []
    reportOnly: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batchguard:batchguard-system
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
rules:
  - {"apiGroups":[""],"resources":["pods"],"verbs":["get","list","watch"]}
  - {"apiGroups":["coordination.k8s.io"],"resourceNames":["2fa1c467.opensandbox.io"],"resources":["leases"],"verbs":["get","list","watch"]}
  - {"apiGroups":["sandbox.opensandbox.io"],"resources":["batchsandboxes","pools"],"verbs":["get","list","watch"]}
  - {"apiGroups":["sandbox.opensandbox.io"],"resources":["batchsandboxes","batchsandboxes/status"],"verbs":["patch"]}
  - {"apiGroups":[""],"resources":["pods","persistentvolumeclaims","resourcequotas","limitranges","services","events"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["nodes","namespaces"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resourceNames":["cluster-autoscaler-status"],"resources":["configmaps"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resourceNames":["kueue-manager-config"],"resources":["configmaps"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resourceNames":["volcano-scheduler-configmap"],"resources":["configmaps"],"verbs":["get","list","watch"]}
  - {"apiGroups":["admissionregistration.k8s.io"],"resources":["mutatingwebhookconfigurations","validatingwebhookconfigurations"],"verbs":["get","list","watch"]}
  - {"apiGroups":["apps"],"resources":["replicasets","statefulsets","daemonsets","deployments"],"verbs":["get","list","watch"]}
  - {"apiGroups":["argoproj.io"],"resources":["workflows"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch"],"resources":["jobs","cronjobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch.volcano.sh"],"resources":["jobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["coordination.k8s.io"],"resourceNames":["cluster-autoscaler"],"resources":["leases"],"verbs":["get","list","watch"]}
  - {"apiGroups":["jobset.x-k8s.io"],"resources":["jobsets"],"verbs":["get","list","watch"]}
  - {"apiGroups":["karpenter.sh"],"resources":["nodepools"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kubeflow.org"],"resources":["pytorchjobs","tfjobs","xgboostjobs","paddlejobs","jaxjobs","mpijobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["workloads","localqueues"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["clusterqueues","cohorts","workloadpriorityclasses","resourceflavors","topologies"],"verbs":["get","list","watch"]}
  - {"apiGroups":["leaderworkerset.x-k8s.io"],"resources":["leaderworkersets"],"verbs":["get","list","watch"]}
  - {"apiGroups":["ray.io"],"resources":["rayjobs","rayclusters"],"verbs":["get","list","watch"]}
  - {"apiGroups":["resource.k8s.io"],"resources":["resourceclaims"],"verbs":["get","list","watch"]}
  - {"apiGroups":["resource.k8s.io"],"resources":["deviceclasses"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.k8s.io"],"resources":["priorityclasses"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.run.ai"],"resources":["queues"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.volcano.sh"],"resources":["podgroups"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.volcano.sh"],"resources":["queues"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.x-k8s.io"],"resources":["podgroups"],"verbs":["get","list","watch"]}
  - {"apiGroups":["sparkoperator.k8s.io"],"resources":["sparkapplications"],"verbs":["get","list","watch"]}
  - {"apiGroups":["storage.k8s.io"],"resources":["storageclasses"],"verbs":["get","list","watch"]}
  - {"apiGroups":["trainer.kubeflow.org"],"resources":["trainjobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["workload.codeflare.dev"],"resources":["appwrappers"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["nodes"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch"],"resources":["jobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["workloads"],"verbs":["get","list","watch"]}
  - {"apiGroups":["nebula.inftyai.com"],"resources":["sandboxes"],"verbs":["get","list","watch"]}
  - {"apiGroups":["nebula.inftyai.com"],"resources":["nodeclaims"],"verbs":["get","list","watch"]}
  - {"apiGroups":["sandbox.opensandbox.io"],"resources":["batchsandboxes"],"verbs":["get","list","watch"]}
  - {"apiGroups":["nebula.inftyai.com"],"resources":["nodeclaims"],"verbs":["delete"]}
  - {"apiGroups":["nebula.inftyai.com"],"resources":["nodeclaims/status"],"verbs":["patch"]}
  - {"apiGroups":[""],"resources":["pods","persistentvolumeclaims"],"verbs":["get","list","watch"]}
  - {"apiGroups":["apps"],"resources":["replicasets","statefulsets","daemonsets"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch"],"resources":["cronjobs","jobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["pods"],"verbs":["patch"]}
  - {"apiGroups":["batch.volcano.sh"],"resources":["jobs"],"verbs":["patch"]}
  - {"apiGroups":["scheduling.volcano.sh"],"resources":["podgroups"],"verbs":["create","patch","delete"]}
  - {"apiGroups":[""],"resources":["pods"],"verbs":["delete"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["resourceflavors","clusterqueues"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["workloads/status"],"verbs":["patch"]}
  - {"apiGroups":[""],"resources":["namespaces"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["events"],"verbs":["create","patch"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: batchguard-audit:batchguard-system
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
rules:
  - {"apiGroups":[""],"resources":["pods"],"verbs":["get","list","watch"]}
  - {"apiGroups":["coordination.k8s.io"],"resourceNames":["2fa1c467.opensandbox.io"],"resources":["leases"],"verbs":["get","list","watch"]}
  - {"apiGroups":["sandbox.opensandbox.io"],"resources":["batchsandboxes","pools"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["pods","persistentvolumeclaims","resourcequotas","limitranges","services","events"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["nodes","namespaces"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resourceNames":["cluster-autoscaler-status"],"resources":["configmaps"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resourceNames":["kueue-manager-config"],"resources":["configmaps"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resourceNames":["volcano-scheduler-configmap"],"resources":["configmaps"],"verbs":["get","list","watch"]}
  - {"apiGroups":["admissionregistration.k8s.io"],"resources":["mutatingwebhookconfigurations","validatingwebhookconfigurations"],"verbs":["get","list","watch"]}
  - {"apiGroups":["apps"],"resources":["replicasets","statefulsets","daemonsets","deployments"],"verbs":["get","list","watch"]}
  - {"apiGroups":["argoproj.io"],"resources":["workflows"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch"],"resources":["jobs","cronjobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch.volcano.sh"],"resources":["jobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["coordination.k8s.io"],"resourceNames":["cluster-autoscaler"],"resources":["leases"],"verbs":["get","list","watch"]}
  - {"apiGroups":["jobset.x-k8s.io"],"resources":["jobsets"],"verbs":["get","list","watch"]}
  - {"apiGroups":["karpenter.sh"],"resources":["nodepools"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kubeflow.org"],"resources":["pytorchjobs","tfjobs","xgboostjobs","paddlejobs","jaxjobs","mpijobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["workloads","localqueues"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["clusterqueues","cohorts","workloadpriorityclasses","resourceflavors","topologies"],"verbs":["get","list","watch"]}
  - {"apiGroups":["leaderworkerset.x-k8s.io"],"resources":["leaderworkersets"],"verbs":["get","list","watch"]}
  - {"apiGroups":["ray.io"],"resources":["rayjobs","rayclusters"],"verbs":["get","list","watch"]}
  - {"apiGroups":["resource.k8s.io"],"resources":["resourceclaims"],"verbs":["get","list","watch"]}
  - {"apiGroups":["resource.k8s.io"],"resources":["deviceclasses"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.k8s.io"],"resources":["priorityclasses"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.run.ai"],"resources":["queues"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.volcano.sh"],"resources":["podgroups"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.volcano.sh"],"resources":["queues"],"verbs":["get","list","watch"]}
  - {"apiGroups":["scheduling.x-k8s.io"],"resources":["podgroups"],"verbs":["get","list","watch"]}
  - {"apiGroups":["sparkoperator.k8s.io"],"resources":["sparkapplications"],"verbs":["get","list","watch"]}
  - {"apiGroups":["storage.k8s.io"],"resources":["storageclasses"],"verbs":["get","list","watch"]}
  - {"apiGroups":["trainer.kubeflow.org"],"resources":["trainjobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["workload.codeflare.dev"],"resources":["appwrappers"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["events","replicationcontrollers"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["persistentvolumes"],"verbs":["get","list","watch"]}
  - {"apiGroups":["coordination.k8s.io"],"resourceNames":["kube-scheduler"],"resources":["leases"],"verbs":["get","list","watch"]}
  - {"apiGroups":["discovery.k8s.io"],"resources":["endpointslices"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["nodes"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch"],"resources":["jobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["workloads"],"verbs":["get","list","watch"]}
  - {"apiGroups":["nebula.inftyai.com"],"resources":["sandboxes"],"verbs":["get","list","watch"]}
  - {"apiGroups":["nebula.inftyai.com"],"resources":["nodeclaims"],"verbs":["get","list","watch"]}
  - {"apiGroups":["sandbox.opensandbox.io"],"resources":["batchsandboxes"],"verbs":["get","list","watch"]}
  - {"apiGroups":["coordination.k8s.io"],"resources":["leases"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["pods","persistentvolumeclaims"],"verbs":["get","list","watch"]}
  - {"apiGroups":["apps"],"resources":["replicasets","statefulsets","daemonsets"],"verbs":["get","list","watch"]}
  - {"apiGroups":["batch"],"resources":["cronjobs","jobs"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["events"],"verbs":["get","list","watch"]}
  - {"apiGroups":["kueue.x-k8s.io"],"resources":["resourceflavors","clusterqueues"],"verbs":["get","list","watch"]}
  - {"apiGroups":[""],"resources":["namespaces"],"verbs":["get","list","watch"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: batchguard:batchguard-system
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "batchguard:batchguard-system" }
subjects:
  - { kind: ServiceAccount, name: "batchguard", namespace: "batchguard-system" }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: batchguard-leader
  namespace: batchguard-system
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
rules:
  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create] }
  - { apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [batchguard], verbs: [get, update] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: batchguard-leader
  namespace: batchguard-system
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "batchguard-leader" }
subjects:
  - { kind: ServiceAccount, name: "batchguard", namespace: "batchguard-system" }
---
apiVersion: v1
kind: Service
metadata:
  name: batchguard-metrics
  namespace: "batchguard-system"
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
spec:
  clusterIP: None
  # A manager that is not ready is the one whose metrics say why.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
  ports:
    - { name: metrics, port: 8080, targetPort: metrics }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: batchguard
  namespace: "batchguard-system"
  labels:
    app.kubernetes.io/name: batchguard
    app.kubernetes.io/instance: batchguard
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: batchguard
      app.kubernetes.io/instance: batchguard
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: batchguard
        app.kubernetes.io/name: batchguard
      annotations:
        batchguard.io/config-checksum: 07dbef30f3cd3d5ec9d46696ac6b4bc683b9e4628a07a944c47ac02855351f36
    spec:
      serviceAccountName: "batchguard"
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: batchguard
              app.kubernetes.io/instance: batchguard
      containers:
        - name: manager
          image: "batchguard:0.2.0"
          imagePullPolicy: IfNotPresent
          args: [run, --config=/etc/batchguard/config.yaml]
          ports:
            - { name: metrics, containerPort: 8080 }
            - { name: probes, containerPort: 8081 }
          livenessProbe:
            httpGet: { path: /healthz, port: probes }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: probes }
            timeoutSeconds: 5
            periodSeconds: 5
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 50m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/batchguard, readOnly: true }
      volumes:
        - name: config
          configMap: { name: batchguard }
