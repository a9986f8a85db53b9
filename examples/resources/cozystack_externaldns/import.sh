terraform import cozystack_externaldns.public tenant-root/public-dns
