resource "cozystack_backup_class" "offsite" {
  name = "offsite"
  strategies = [{
    application = { kind = "Postgres" }
    strategy_ref = {
      api_group = "strategy.backups.cozystack.io"
      kind      = cozystack_backup_strategy.offsite.kind
      name      = cozystack_backup_strategy.offsite.name
    }
  }]
}
