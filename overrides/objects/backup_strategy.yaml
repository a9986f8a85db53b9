# yaml-language-server: $schema=../overrides.schema.json
kind: "*.strategy.backups.cozystack.io"
typeName: backup_strategy
description: >-
  How one driver takes and restores backups. A `cozystack_backup_class` binds it to a kind of application.
  Its `spec` is JSON, since most strategies hold the whole template of a pod.
writeAccess: Only a cluster admin may write this kind.
object:
  jsonSpec: true
