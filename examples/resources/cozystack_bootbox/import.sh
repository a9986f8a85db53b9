terraform import cozystack_bootbox.lab tenant-root/bootbox
