apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - batchguard.yaml
images:
  # No image is published. Build the Dockerfile, push it, and name it here.
  - name: batchguard
    newName: batchguard
