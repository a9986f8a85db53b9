resource "cozystack_backup_strategy" "offsite" {
  kind = "CNPG"
  name = "offsite"
  spec = jsonencode({
    template = {
      barmanObjectStore = {
        endpointURL     = "https://s3.example.org"
        destinationPath = "s3://offsite/{{ .Application.metadata.namespace }}/"
        retentionPolicy = "90d"
        s3Credentials   = { secretRef = { name = "offsite-keys" } }
      }
    }
  })
}
