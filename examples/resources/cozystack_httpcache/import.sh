terraform import cozystack_httpcache.edge tenant-root/edge
