terraform import cozystack_backup.archived tenant-root/orders-archived
