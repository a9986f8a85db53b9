resource "cozystack_bootbox" "lab" {
  name      = "bootbox"
  namespace = "tenant-root"

  # Only these networks may fetch the boot files.
  whitelist = ["192.0.2.0/24"]

  machines = [{
    hostname   = "worker-1"
    arch       = "amd64"
    uefi       = true
    lease_time = 86400
    mac        = ["00:00:5e:00:53:01"]
    ip         = { address = "192.0.2.11", gateway = "192.0.2.1", netmask = "255.255.255.0" }
  }]
}
