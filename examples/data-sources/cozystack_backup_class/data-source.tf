data "cozystack_backup_class" "offsite" {
  name = "offsite"
}
