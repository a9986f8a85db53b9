terraform import cozystack_valkey.sessions tenant-root/sessions
