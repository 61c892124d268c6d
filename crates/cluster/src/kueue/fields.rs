//! What a dump keeps of Kueue's kinds. `allow_list` says how to read these.

use batchguard_core::Kind;

const WORKLOAD: &str = r#"
  spec:
    { queueName, active, priority,
      podSets:
        { name, count, minCount, template: *template,
          topologyRequest: { "*", podsetSliceRequiredTopologyConstraints: { topology, size } } } }
  status:
    conditions: *conditions
    clusterName:
    unhealthyNodes: { name }
    preemptionGates: { position }
    reclaimablePods: { name, count }
    resourceRequests: { name, resources: *map }
    requeueState: { requeueAt }
    admissionChecks: { name, state, message, podSetUpdates: { name, nodeSelector: *map, tolerations: *tolerations } }
    admission:
      clusterQueue:
      podSetAssignments:
        { name, count, flavors: *map, resourceUsage: *map,
          topologyAssignment:
            { levels, domains: { values, count },
              slices:
                { domainCount, podCounts: { universal, individual },
                  valuesPerLevel: { universal, individual: { prefix, suffix, roots } } } } }"#;

const QUEUE: &str = "
  spec:
    { clusterQueue, cohortName, cohort, parentName, parent, queueingStrategy, stopPolicy, admissionScope: *map,
      namespaceSelector: *selector, admissionChecks, admissionChecksStrategy: { admissionChecks: { name, onFlavors } },
      resourceGroups:
        { coveredResources, flavors: { name, resources: { name, nominalQuota, borrowingLimit, lendingLimit } } } }
  status: { conditions: *conditions }";

const FLAVOR: &str = "{ spec: { topologyName, nodeLabels: *map, tolerations: *tolerations, nodeTaints: *taints } }";

const CONFIG: &str = "
  data:
    controller_manager_config.yaml:
      $yaml:
        managedJobsNamespaceSelector: *selector
        integrations: { frameworks }
        manageJobsWithoutQueueName:
        waitForPodsReady: { enable, blockAdmission }
        resources:
          { excludeResourcePrefixes, quotaCheckStrategy,
            transformations: { input, strategy, multiplyBy, outputs: *map } }";

pub(super) fn of(kind: &Kind) -> &'static str {
    match kind.kind {
        "Workload" => WORKLOAD,
        "LocalQueue" | "ClusterQueue" | "Cohort" => QUEUE,
        "ResourceFlavor" => FLAVOR,
        "Topology" => "{ spec: { levels: { nodeLabel } } }",
        "WorkloadPriorityClass" => "{ value }",
        "ConfigMap" => CONFIG,
        _ => "{}",
    }
}
