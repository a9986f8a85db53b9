terraform import cozystack_bucket.assets tenant-root/assets
