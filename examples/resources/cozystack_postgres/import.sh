terraform import cozystack_postgres.orders tenant-root/orders
