apiVersion: v1
kind: Namespace
metadata:
  name: batchguard-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
