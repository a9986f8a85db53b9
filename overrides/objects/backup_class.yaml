# yaml-language-server: $schema=../overrides.schema.json
kind: BackupClass.backups.cozystack.io
typeName: backup_class
description: Says which strategy backs up each kind of application. Backup plans and jobs name a class.
writeAccess: Only a cluster admin may write this kind.
object:
  jsonSpec: true
fields:
  strategies: One item for each kind of application. The first that matches is used.
  strategies.*.application: The applications that the item is for.
  strategies.*.strategyRef: The `cozystack_backup_strategy` that backs them up.
  strategies.*.parameters: Values for the strategy's template. Tenants can come to see them, so put no secret here.
rules:
  - id: strategy-group
    each: strategies.*.strategyRef
    require: self.?apiGroup.orValue('') == 'strategy.backups.cozystack.io'
    at: apiGroup
    title: The jobs of {object} would never start
    message: >-
      Set api_group to "strategy.backups.cozystack.io". Without it Cozystack's drivers ignore the jobs of this class,
      which then never get a status.
    warn: true
  - id: strategy-missing
    each: strategies.*.strategyRef
    require: "!isSet(self.?apiGroup) || cluster.find(self.apiGroup, self.kind, self.name).hasValue()"
    title: A strategy of {object} does not exist
    message: This strategy does not exist. No backup is taken with it until it does.
    warn: true
  - id: shipped-class
    require: name != 'cozy-default'
    subject: name
    title: Changes to {object} do not last
    message: Cozystack overwrites this class at each upgrade. Create a class of your own for changes that must last.
    warn: true
