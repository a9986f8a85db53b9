terraform import cozystack_tcpbalancer.front tenant-root/front
