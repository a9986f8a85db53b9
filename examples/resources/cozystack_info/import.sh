terraform import cozystack_info.support tenant-support/info
