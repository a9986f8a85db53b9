data "cozystack_backup_strategy" "offsite" {
  kind = "CNPG"
  name = "offsite"
}
