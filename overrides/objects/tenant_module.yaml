# yaml-language-server: $schema=../overrides.schema.json
kind: TenantModule.core.cozystack.io
typeName: tenant_module
description: A module that runs in a tenant, such as `etcd`, `ingress` or `monitoring`.
object:
  readOnly: true
  done: readyCondition(object).status == 'True'
fields:
  appVersion: Version of the software that the module runs.
