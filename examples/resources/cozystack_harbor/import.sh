terraform import cozystack_harbor.registry tenant-root/registry
