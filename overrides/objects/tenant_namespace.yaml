# yaml-language-server: $schema=../overrides.schema.json
kind: TenantNamespace.core.cozystack.io
typeName: tenant_namespace
description: The namespace of a tenant that you have access to. To a tenant, one that does not exist is forbidden.
object:
  readOnly: true
