# Optional. Refuses a BatchSandbox whose tasks have a value of the wrong type.
# It sees only changes of the spec, so it never blocks a deletion, a status write or a finalizer's removal.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: batchguard-sandbox-tasks
spec:
  # A sandbox that is too large to check is let in, and gets the controller's verdict.
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - apiGroups: [sandbox.opensandbox.io]
        apiVersions: [v1alpha1]
        resources: [batchsandboxes]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: spec-changes
      expression: >-
        has(object.spec) && !has(object.metadata.deletionTimestamp) &&
        (oldObject == null || !has(oldObject.spec) || object.spec != oldObject.spec)
  variables:
    - name: patches
      expression: "has(object.spec.shardTaskPatches) && object.spec.shardTaskPatches != null ? object.spec.shardTaskPatches : []"
    # Patches past `replicas` are unused, so a list that has such patches is left to the controller.
    - name: tasks
      expression: >-
        !has(object.spec.taskTemplate) || object.spec.taskTemplate == null ? [] :
        [object.spec.taskTemplate] +
        (type(variables.patches) == list && size(variables.patches) <= object.spec.replicas ? variables.patches : [])
    # An object with a `$patch` directive may never reach the merged task, so it is not judged.
    - name: specs
      expression: "variables.tasks.filter(t, type(t) == map && !('$patch' in t) && 'spec' in t).map(t, t.spec)"
    - name: plainSpecs
      expression: "variables.specs.filter(s, type(s) == map && !('$patch' in s))"
    - name: processes
      expression: "variables.plainSpecs.filter(s, 'process' in s).map(s, s.process)"
    - name: plainProcesses
      expression: "variables.processes.filter(p, type(p) == map && !('$patch' in p))"
  validations:
    - message: "spec.shardTaskPatches: expected a list of patches"
      expression: type(variables.patches) == list
    - message: "taskTemplate and each of shardTaskPatches: the task, its spec and its process must be objects"
      expression: (variables.tasks + variables.specs + variables.processes).all(o, o == null || type(o) == map)
    - message: "a task's spec.process.command and args: expected a list of strings. Quote numbers and booleans"
      expression: >-
        variables.plainProcesses.all(p, ['command', 'args'].all(k,
          !(k in p) || p[k] == null || (type(p[k]) == map && '$patch' in p[k]) ||
          (type(p[k]) == list && (('$deleteFromPrimitiveList/' + k) in p ||
            p[k].all(v, v == null || type(v) == string || (type(v) == map && '$patch' in v))))))
    - message: "a task's spec.process.workingDir: expected a string"
      expression: "variables.plainProcesses.all(p, !('workingDir' in p) || p.workingDir == null || type(p.workingDir) == string || type(p.workingDir) == map)"
    - message: "a task's spec.timeoutSeconds: expected a whole number"
      expression: "variables.plainSpecs.all(s, !('timeoutSeconds' in s) || s.timeoutSeconds == null || !(type(s.timeoutSeconds) == string || type(s.timeoutSeconds) == bool || type(s.timeoutSeconds) == list))"
    - message: "a task's spec.process.env: expected a list of objects whose values are strings. Quote numbers and booleans"
      expression: >-
        variables.plainProcesses.all(p, !('env' in p) || p.env == null || (type(p.env) == map && '$patch' in p.env) ||
          (type(p.env) == list && p.env.all(e, e == null || (type(e) == map &&
            ('$patch' in e || !('value' in e) || e.value == null || type(e.value) == string || type(e.value) == map ||
             p.env.filter(o, type(o) == map && 'name' in o && 'name' in e && o.name == e.name).size() > 1)))))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: batchguard-sandbox-tasks
spec:
  policyName: batchguard-sandbox-tasks
  validationActions: [Deny]
