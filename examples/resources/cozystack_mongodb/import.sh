terraform import cozystack_mongodb.catalog tenant-root/catalog
