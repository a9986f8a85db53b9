kind: TenantSecret.core.cozystack.io
typeName: tenant_secret
object:
  noDryRun: true
  noWait: true
  keepsMetadata: true
  base64: [data.*]
  writeOnly: [data]
  replaceWhen: isSet(old.?data) && !isSet(spec.?data)
fields:
  data: {sensitive: true, reason: It is a secret.}
