terraform import cozystack_opensearch.logs tenant-root/logs
