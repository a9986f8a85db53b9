# yaml-language-server: $schema=../overrides.schema.json
kind: ApplicationDefinition.cozystack.io
typeName: application_definition
description: Makes a chart a kind of application. **Every change to a definition restarts Cozystack's API server**.
writeAccess: Only a cluster admin may write this kind.
object:
  jsonSpec: true
  annotations:
    release.cozystack.io/helm-install-timeout: &timeout
      pattern: ^([0-9]+(\.[0-9]+)?(ms|s|m|h))*$
      message: Cozystack's API server would then fail to start, for every tenant. Write a duration such as "15m".
    release.cozystack.io/helm-upgrade-timeout: *timeout
    release.cozystack.io/helm-install-disable-wait:
      pattern: (?i)^\s*(true|false)?\s*$
      message: Cozystack's API server would then fail to start, for every tenant. Write "true" or "false".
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
# A definition that the API server cannot load takes every tenant's applications away, so no setting may let one pass.
rules:
  - id: schema-is-json
    guardsData: true
    require: spec.application.openAPISchema.trim() == '' || openAPIFault(spec.application.openAPISchema) == ''
    at: application.openAPISchema
    title: Cozystack's API server cannot load the schema of {object}
    message: >-
      Cozystack would store application.open_api_schema, and its API server would then fail to start, for every tenant.
      From v1.7.2 it leaves the kind out instead. Give a JSON Schema of draft 4, with jsonencode() or file().
    detail: "'The cause: ' + openAPIFault(spec.application.openAPISchema) + '.'"
  - id: names-format
    guardsData: true
    require: >-
      spec.application.kind.matches('^[A-Za-z][A-Za-z0-9]*$') && spec.application.plural.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
    at: application
    title: Cozystack's API server cannot serve the names of {object}
    message: >-
      application.kind must be letters and digits, such as "Minecraft". application.plural must be lower-case letters,
      digits and dashes, such as "minecrafts".
  - id: kind-taken
    guardsData: true
    let:
      - name: owners
        value: >-
          cluster.list('cozystack.io/v1alpha1', 'applicationdefinitions').filter(other, other.metadata.name != name
          && (other.spec.application.kind == spec.application.kind || other.spec.application.plural == spec.application.plural))
          .map(other, other.metadata.name)
    require: size(owners) == 0
    at: application.kind
    title: "{object} would take over a kind that is served"
    message: >-
      Another definition has this application.kind or application.plural. The API would serve only one of the two, and
      nobody could read, change or destroy the applications of the other. Choose other names, or import that definition.
    detail: "'The other definition is ' + owners.join(', ') + '.'"
  - id: prefix-with-dot
    require: "!spec.?release.?prefix.orValue('').contains('.') || !cluster.atLeast('v1.7.0')"
    at: release.prefix
    title: The release prefix of {object} is invalid
    message: From v1.7, Cozystack rejects a release.prefix with a dot. Use a dash instead.
  - id: applications-orphaned
    on: update
    require: >-
      spec.application.kind == old.application.kind && spec.?release.?prefix.orValue('') == old.?release.?prefix.orValue('')
    subject: name
    title: This change to {object} orphans its applications
    message: >-
      The API finds an application by application.kind and release.prefix. Those that exist keep running, but nobody can
      read, change or destroy them. Destroy them first, or add a second definition.
    detail: "'The kind is ' + old.application.kind + '.'"
  - id: definition-removed
    on: destroy
    require: "false"
    title: Destroying {object} orphans its applications
    message: >-
      Without its definition the API no longer serves this kind. Its applications keep running, but nobody can read,
      change or destroy them.
    detail: "'The kind is ' + spec.application.kind + '.'"
