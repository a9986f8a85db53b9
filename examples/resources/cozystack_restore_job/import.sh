terraform import cozystack_restore_job.copy tenant-root/orders-to-copy
