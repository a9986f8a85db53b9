terraform import cozystack_ingress.web tenant-web/ingress
