resource "cozystack_foundationdb" "ledger" {
  name      = "ledger"
  namespace = "tenant-root"

  cluster = {
    version         = "7.3.63"
    redundancy_mode = "double"
    process_counts  = { storage = 3 }
  }
  storage = { size = "32Gi" }
}
