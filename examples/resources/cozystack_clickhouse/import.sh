terraform import cozystack_clickhouse.events tenant-root/events
