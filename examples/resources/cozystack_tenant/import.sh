terraform import cozystack_tenant.acme tenant-root/acme
