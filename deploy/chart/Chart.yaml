apiVersion: v2
name: batchguard
description: Keeps batch and AI workloads from wedging or leaking
type: application
version: 0.1.1
appVersion: 0.1.1
kubeVersion: ">=1.30.0-0"
