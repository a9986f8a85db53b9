data "cozystack_foundationdb" "ledger" {
  name      = "ledger"
  namespace = "tenant-root"
}
