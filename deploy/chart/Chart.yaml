apiVersion: v2
name: batchguard
description: Keeps batch and AI workloads from wedging or leaking
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.30.0-0"
