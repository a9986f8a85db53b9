terraform import cozystack_redis.sessions tenant-root/sessions
