terraform import cozystack_nats.bus tenant-root/bus
