terraform import cozystack_vpn.office tenant-root/office
