terraform import cozystack_vmdisk.debian tenant-root/debian
