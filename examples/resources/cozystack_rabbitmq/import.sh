terraform import cozystack_rabbitmq.jobs tenant-root/jobs
