terraform import cozystack_vpc.internal tenant-root/internal
