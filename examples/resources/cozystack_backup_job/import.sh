terraform import cozystack_backup_job.before_upgrade tenant-root/orders-before-upgrade
