terraform import cozystack_vminstance.bastion tenant-root/bastion
