terraform import cozystack_backup_plan.nightly tenant-root/orders-nightly
