{{- $name := include "batchguard.name" . }}
{{- $global := include "batchguard.globalName" . }}
{{- $write := not .Values.dryRun }}
{{- $account := default dict .Values.serviceAccount }}
{{- if dig "create" true $account }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "batchguard.account" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "batchguard.labels" . | nindent 4 }}
  {{- with $account.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- end }}
{{- $scopes := ternary (list true false) (list true) (empty .Values.namespaces) }}
{{ include "batchguard.grant" (dict "root" . "name" $global "rules" (include "batchguard.rules" (dict "root" . "scopes" $scopes "write" $write))) }}
{{- range .Values.namespaces }}
{{ include "batchguard.grant" (dict "root" $ "name" $global "namespace" . "rules" (include "batchguard.rules" (dict "root" $ "scopes" (list false) "write" $write))) }}
{{- end }}
{{- with include "batchguard.rules" (dict "root" . "scopes" (list "kube-node-lease") "write" false) }}
{{ include "batchguard.grant" (dict "root" $ "name" (printf "%s:node-leases" $global) "namespace" "kube-node-lease" "rules" .) }}
{{- end }}
{{- $reportsOnClusterObjects := false }}
{{- range $needs := include "batchguard.gates" . | fromYaml }}
{{- if $needs.reportsOnClusterObjects }}{{ $reportsOnClusterObjects = true }}{{ end }}
{{- end }}
{{- if and $write .Values.namespaces $reportsOnClusterObjects }}
{{- /* Events on cluster-scoped objects, such as NodeClaims and Nodes, can only be stored in `default`. */}}
{{ include "batchguard.grant" (dict "root" . "name" (printf "%s:events" $global) "namespace" "default" "rules" "\n  - { apiGroups: [\"\"], resources: [events], verbs: [create, patch] }") }}
{{- end }}
{{- if $write }}
{{- $lease := printf "\n  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create] }\n  - { apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [%s], verbs: [get, update] }" $name }}
{{ include "batchguard.grant" (dict "root" . "name" (printf "%s-leader" $name) "namespace" .Release.Namespace "rules" $lease) }}
{{- end }}
{{- if .Values.auditRole }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-audit:{{ .Release.Namespace }}
  labels: {{- include "batchguard.labels" . | nindent 4 }}
rules: {{- include "batchguard.rules" (dict "root" . "scopes" (list true false "kube-node-lease") "write" false "forCommands" true) }}
{{- end }}
{{- if .Values.researcherRole }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-researcher:{{ .Release.Namespace }}
  labels: {{- include "batchguard.labels" . | nindent 4 }}
rules: {{- include "batchguard.rules" (dict "root" . "scopes" (list true false "kube-node-lease") "write" false "forCommands" true "allGates" true) }}
{{- end }}
