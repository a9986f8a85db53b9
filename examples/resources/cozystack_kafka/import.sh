terraform import cozystack_kafka.stream tenant-root/stream
