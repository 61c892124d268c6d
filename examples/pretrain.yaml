# A gang that has not been submitted. It needs three whole nodes of a pool that has two.
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: { name: pretrain, namespace: research }
spec:
  minAvailable: 3
  tasks:
    - name: worker
      replicas: 3
      template:
        spec:
          nodeSelector: { pool: a100 }
          containers:
            - { name: main, image: example.com/train, resources: { limits: { nvidia.com/gpu: "8" } } }
