terraform import cozystack_etcd.platform tenant-platform/etcd
