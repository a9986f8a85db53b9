terraform import cozystack_mariadb.blog tenant-root/blog
