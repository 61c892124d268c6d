{{- define "batchguard.name" -}}
{{- ternary .Release.Name (printf "%s-batchguard" .Release.Name) (contains "batchguard" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{/* For objects outside the release's namespace, where two releases of one name would collide. */}}
{{- define "batchguard.globalName" -}}
{{ include "batchguard.name" . }}:{{ .Release.Namespace }}
{{- end }}

{{- define "batchguard.labels" -}}
app.kubernetes.io/name: batchguard
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "batchguard.config" -}}
{{- $own := dict "apiVersion" "batchguard.io/v1" "leaderElect" true "leaderElectionId" (include "batchguard.name" .) "leaderElectionNamespace" .Release.Namespace }}
{{- $own = merge $own (pick .Values "featureGates" "namespaces" "dryRun" "reportOnly") }}
{{- range $key := keys $own }}
{{- if hasKey $.Values.config $key }}{{ fail (printf "config.%s is set by the chart, because RBAC depends on it. Use the top-level value, if there is one" $key) }}{{ end }}
{{- end }}
{{- if and .Values.featureGates.FailedNodeReplacement .Values.namespaces }}{{ fail "FailedNodeReplacement needs the whole cluster, so namespaces must be empty" }}{{ end }}
{{- toYaml (merge $own .Values.config) }}
{{- end }}

{{/* The rules of the enabled gates. Takes `root`, `scopes` (true for cluster-scoped kinds) and `write`. */}}
{{- define "batchguard.rules" -}}
{{- $rules := list }}
{{- range $gate, $needs := .root.Files.Get "files/permissions.yaml" | fromYaml }}
{{- if get $.root.Values.featureGates $gate }}
{{- $writes := ternary $needs.writes list (and $.write (not (has $needs.controller $.root.Values.reportOnly))) }}
{{- range concat $needs.reads $writes }}
{{- if has (default false .cluster) $.scopes }}
{{- $rule := dict "apiGroups" (list .group) "resources" .resources "verbs" (default (list "get" "list" "watch") .verbs) }}
{{- if .names }}{{ $_ := set $rule "resourceNames" .names }}{{ end }}
{{- $rules = append $rules $rule }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- if has true .scopes }}{{ $rules = append $rules (dict "apiGroups" (list "") "resources" (list "namespaces") "verbs" (list "list" "watch")) }}{{ end }}
{{- if and .write (has false .scopes) }}{{ $rules = append $rules (dict "apiGroups" (list "") "resources" (list "events") "verbs" (list "create" "patch")) }}{{ end }}
{{- range uniq $rules }}
  - {{ toJson . }}
{{- end }}
{{- end }}

{{/* A role and its binding to the manager. Takes `root`, `name`, `rules`, and `namespace` unless it is for the cluster. */}}
{{- define "batchguard.grant" -}}
{{- $kind := ternary "Role" "ClusterRole" (hasKey . "namespace") -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml (pick . "name" "namespace") | nindent 2 }}
  labels: {{- include "batchguard.labels" .root | nindent 4 }}
rules: {{- .rules }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml (pick . "name" "namespace") | nindent 2 }}
  labels: {{- include "batchguard.labels" .root | nindent 4 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ quote .name }} }
subjects:
  - { kind: ServiceAccount, name: {{ include "batchguard.name" .root }}, namespace: {{ quote .root.Release.Namespace }} }
{{- end }}
