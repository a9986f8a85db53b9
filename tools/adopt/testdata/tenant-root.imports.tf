# Delete this file after the first apply.

import {
  to = cozystack_tenant.root
  id = "tenant-root/root"
}

import {
  to = cozystack_tenant.shop
  id = "tenant-root/shop"
}
