# Observing only. Every controller logs what it would do and fills the metrics, and RBAC grants no write.
dryRun: true
# A dry run takes no Lease, so a second replica would log and count everything twice.
replicas: 1
