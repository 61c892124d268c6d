{{- define "batchguard.name" -}}
{{- ternary .Release.Name (printf "%s-batchguard" .Release.Name) (contains "batchguard" .Release.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{/* For objects outside the release's namespace, where two releases of one name would collide. */}}
{{- define "batchguard.globalName" -}}
{{ include "batchguard.name" . }}:{{ .Release.Namespace }}
{{- end }}

{{/* Values that `helm upgrade --reuse-values` kept from an older chart lack the newer keys, so each has a default here. */}}
{{- define "batchguard.account" -}}
{{- $account := default dict .Values.serviceAccount }}
{{- if dig "create" true $account }}{{ default (include "batchguard.name" .) $account.name }}
{{- else }}{{ required "serviceAccount.name is required when serviceAccount.create is false" $account.name }}{{ end }}
{{- end }}

{{- define "batchguard.image" -}}
{{- with .Values.image }}
{{- if .digest }}{{ .repository }}@{{ .digest }}{{ else }}{{ .repository }}:{{ default $.Chart.AppVersion .tag }}{{ end }}
{{- end }}
{{- end }}

{{- define "batchguard.labels" -}}
app.kubernetes.io/name: batchguard
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "batchguard.config" -}}
{{- $own := dict "apiVersion" "batchguard.io/v1" "leaderElect" true "leaderElectionId" (include "batchguard.name" .) "leaderElectionNamespace" .Release.Namespace }}
{{- $own = merge $own (pick .Values "featureGates" "namespaces" "dryRun" "reportOnly") }}
{{- with .Values.excludeNamespaces }}{{ $_ := set $own "excludeNamespaces" . }}{{ end }}
{{- range $key := append (keys $own) "excludeNamespaces" }}
{{- if hasKey $.Values.config $key }}{{ fail (printf "config.%s is set by the chart, because RBAC depends on it. Use the top-level value, if there is one" $key) }}{{ end }}
{{- end }}
{{- if and .Values.featureGates.FailedNodeReplacement .Values.namespaces }}{{ fail "FailedNodeReplacement needs the whole cluster, so namespaces must be empty" }}{{ end }}
{{- toYaml (merge $own .Values.config) }}
{{- end }}

{{/* The permissions of each gate that is on. Values kept from an older chart lack the newer gates. */}}
{{- define "batchguard.gates" -}}
{{- $all := .Files.Get "files/permissions.yaml" | fromYaml }}
{{- $on := dict }}
{{- range $gate, $needs := $all }}
{{- $isOn := dig $gate $needs.default $.Values.featureGates }}
{{- with $needs.partOf }}{{ $isOn = and $isOn (dig . (get $all .).default $.Values.featureGates) }}{{ end }}
{{- if $isOn }}{{ $_ := set $on $gate $needs }}{{ end }}
{{- end }}
{{- toYaml $on }}
{{- end }}

{{/*
The rules of the enabled gates. Takes `root`, `write`, and `scopes`: true for cluster-scoped kinds, false for
namespaced ones, or the name of the one namespace in which a kind is read. `forCommands` adds what only the commands
read, and `allGates` the gates that are off.
*/}}
{{- define "batchguard.rules" -}}
{{- $rules := list }}
{{- range $needs := ternary (.root.Files.Get "files/permissions.yaml") (include "batchguard.gates" .root) (hasKey . "allGates") | fromYaml }}
{{- $writes := ternary $needs.writes list (and $.write (not (has $needs.controller $.root.Values.reportOnly))) }}
{{- range concat $needs.reads $writes (ternary $needs.commandsRead list (hasKey $ "forCommands")) }}
{{- if has (default (default false .cluster) .namespace) $.scopes }}
{{- $rule := dict "apiGroups" (list .group) "resources" .resources "verbs" (default (list "get" "list" "watch") .verbs) }}
{{- if .names }}{{ $_ := set $rule "resourceNames" .names }}{{ end }}
{{- $rules = append $rules $rule }}
{{- end }}
{{- end }}
{{- end }}
{{- if has true .scopes }}{{ $rules = append $rules (dict "apiGroups" (list "") "resources" (list "namespaces") "verbs" (list "get" "list" "watch")) }}{{ end }}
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
  - { kind: ServiceAccount, name: {{ include "batchguard.account" .root | quote }}, namespace: {{ quote .root.Release.Namespace }} }
{{- end }}
