terraform import cozystack_security_group.orders tenant-root/orders
