# yaml-language-server: $schema=../overrides.schema.json
kind: TenantSecret.core.cozystack.io
typeName: tenant_secret
description: A Secret that the tenant of its namespace may read.
writeAccess: Only a cluster admin may write a tenant's secret. A tenant may read it.
object:
  noDryRun: true
  noWait: true
  keepsMetadata: true
  base64: [data.*]
  writeOnly: [data]
  filled: {type: Opaque}
  # The server ignores an empty `data`.
  replaceWhen: isSet(old.?data) && !isSet(spec.?data)
fields:
  data:
    description: The values by key, as plain text. Removing the last key replaces the secret.
    sensitive: true
    reason: It is the secret.
  stringData:
    omit: true
    reason: The server echoes it encoded, and would store that encoded again.
  type:
    description: The Secret's type, such as `kubernetes.io/tls`. Unset means `Opaque`.
    replace: true
    reason: Kubernetes never changes the type of a Secret.
rules:
  # It points at the name, because the CLI prints the source of the attribute that an error points at.
  - id: key-format
    require: spec.?data.orValue({}).all(k, k.matches('^[-._a-zA-Z0-9]{1,253}$') && k != '.' && !k.startsWith('..'))
    subject: name
    title: "{object} has an invalid key"
    message: A key of data may hold only letters, digits, dashes, dots and underscores.
