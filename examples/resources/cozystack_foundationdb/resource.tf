resource "cozystack_foundationdb" "ledger" {
  name      = "ledger"
  namespace = "tenant-root"

  cluster = {
    redundancy_mode = "double"
    process_counts  = { storage = 3 }
  }
  storage = { size = "32Gi" }
}
