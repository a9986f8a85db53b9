resource "cozystack_application_definition" "wiki" {
  name = "wiki"

  application = {
    kind     = "Wiki"
    singular = "wiki"
    plural   = "wikis"
    open_api_schema = jsonencode({
      type       = "object"
      properties = { replicas = { type = "integer", default = 1 } }
    })
  }
  release = {
    prefix    = "wiki-"
    chart_ref = { kind = "ExternalArtifact", name = "example-catalog-default-wiki", namespace = "cozy-system" }
  }
}
