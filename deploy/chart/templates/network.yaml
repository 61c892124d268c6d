{{- $policy := default dict .Values.networkPolicy }}
{{- if $policy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "batchguard.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "batchguard.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "batchguard.labels" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: probes }]
    - ports: [{ port: metrics }]
      {{- with $policy.metricsFrom }}
      from: {{ toJson . }}
      {{- end }}
  egress:
    # A policy cannot name the API server, so any address is allowed on its ports.
    - ports:
        {{- range default (list 443 6443) $policy.apiServerPorts }}
        - port: {{ . }}
        {{- end }}
    {{- if hasKey (include "batchguard.gates" . | fromYaml) "BatchSandboxFinalizer" }}
    - to: [{ namespaceSelector: {} }]
      ports: [{ port: 5758 }]
    {{- end }}
{{- end }}
