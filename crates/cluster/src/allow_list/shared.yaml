# The fields of the types that many kinds share. `mod.rs` says how to read a rule.
map: &map { "*" }
metadata: &metadata
  name:
  namespace:
  uid:
  resourceVersion:
  generation:
  creationTimestamp:
  deletionTimestamp:
  deletionGracePeriodSeconds:
  finalizers:
  labels: *map
  annotations: annotations
  ownerReferences: { apiVersion, kind, name, uid, controller, blockOwnerDeletion }
metadataOnly: { metadata: *metadata }
conditions: &conditions { type, status, reason, message, observedGeneration, lastTransitionTime }
requirements: &requirements { key, operator, values }
selector: &selector { matchLabels: *map, matchExpressions: *requirements }
nodeTerms: &nodeTerms { nodeSelectorTerms: { matchExpressions: *requirements, matchFields: *requirements } }
taints: &taints { key, value, effect }
tolerations: &tolerations { key, operator, value, effect, tolerationSeconds }
resources: &resources { requests: *map, limits: *map, claims: {} }
containers: &containers
  name:
  image:
  restartPolicy:
  resources: *resources
  ports: { containerPort, hostPort, hostIP, protocol }
podSpec: &podSpec
  schedulerName:
  priorityClassName:
  priority:
  nodeName:
  hostNetwork:
  runtimeClassName:
  activeDeadlineSeconds:
  restartPolicy:
  nodeSelector: *map
  affinity:
    nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: *nodeTerms }
    podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: {} }
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        labelSelector: *selector
        namespaceSelector: *selector
        topologyKey:
        namespaces:
        matchLabelKeys:
        mismatchLabelKeys:
  tolerations: *tolerations
  topologySpreadConstraints: { whenUnsatisfiable }
  schedulingGates: { name }
  containers: *containers
  initContainers: *containers
  overhead: *map
  resources: *resources
  resourceClaims: {}
  volumes: { persistentVolumeClaim: { claimName }, ephemeral: {} }
template: &template { metadata: { labels: *map, annotations: annotations }, spec: *podSpec }
