# yaml-language-server: $schema=../overrides.schema.json
kind: ApplicationDefinition.cozystack.io
typeName: application_definition
description: Makes a chart a kind of application. **Every change to a definition restarts Cozystack's API server**.
writeAccess: Only a cluster admin may write this kind.
object:
  jsonSpec: true
fields:
  application: The kind, as the API serves it.
  application.kind: The API kind, such as `Minecraft`.
  application.plural: The name of its collection in the API, in lower case.
  application.singular: The name of one object, in lower case.
  application.openAPISchema: The schema of its spec, as JSON text. That is usually the chart's `values.schema.json`.
  release: The Helm release that each application becomes.
  release.prefix: What goes before an application's name to make the release's.
  release.labels: Labels of each release.
  release.chartRef: The Flux object that provides the chart.
  release.chartRef.apiVersion: API version of the object.
  release.chartRef.kind: Kind of the object.
  release.chartRef.name: Name of the object.
  release.chartRef.namespace: Namespace of the object.
  dashboard: How the dashboard shows the kind. Unset hides it.
  dashboard.category: The section of the catalog.
  dashboard.description: A line about the kind in the catalog.
  dashboard.icon: An SVG image, in base64.
  dashboard.keysOrder: The order of the form's fields, each as the steps of its path.
  dashboard.module: Whether the kind is a module of a tenant.
  dashboard.name: The one name that an object must have, if there is only one.
  dashboard.plural: What to call several.
  dashboard.singular: What to call one.
  dashboard.singularResource: Whether a tenant has at most one.
  dashboard.tabs: The tabs on an application's page.
  dashboard.tags: Words by which the catalog is filtered.
  dashboard.weight: Where the kind stands among the others. Lower comes first.
  secrets: Which of an application's Secrets its tenant may see.
  secrets.include: Selectors, of which one must match.
  secrets.exclude: Selectors that hide what they match, whatever `include` says.
  secrets.include.*.resourceNames: &names Names to match. Each is a Go template that sees `.name`, `.kind` and `.namespace`.
  secrets.exclude.*.resourceNames: *names
  services: Which of an application's Services its tenant may see.
  services.include: Selectors, of which one must match.
  services.exclude: Selectors that hide what they match, whatever `include` says.
  services.include.*.resourceNames: *names
  services.exclude.*.resourceNames: *names
  ingresses: Which of an application's Ingresses its tenant may see.
  ingresses.include: Selectors, of which one must match.
  ingresses.exclude: Selectors that hide what they match, whatever `include` says.
  ingresses.include.*.resourceNames: *names
  ingresses.exclude.*.resourceNames: *names
rules:
  - id: schema-is-json
    require: spec.application.openAPISchema.trim() == '' || isJSONObject(spec.application.openAPISchema)
    at: application.openAPISchema
    message: >-
      application.open_api_schema is no JSON object. The platform would store it, and its API server would then fail
      to start, for every tenant. Give it with jsonencode() or file().
  - id: definition-removed
    on: destroy
    require: "false"
    message: >-
      Without its definition the API no longer serves this kind. Its applications keep running, but nobody can read,
      change or destroy them.
    detail: "'The kind is ' + spec.application.kind + '.'"
