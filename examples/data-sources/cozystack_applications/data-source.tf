data "cozystack_applications" "databases" {
  namespace = "tenant-root"
  kind      = "Postgres"
}

output "unprotected_databases" {
  value = [for item in data.cozystack_applications.databases.items : item.name if !item.deletion_protection]
}
