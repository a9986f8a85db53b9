# yaml-language-server: $schema=../overrides.schema.json
kind: Option.core.cozystack.io
typeName: options
description: >-
  The choices that the platform offers a tenant for one setting. `name` is `storageclass`, `storagepool`,
  `instancetype`, `instanceprofile`, `image`, `gpu`, `network`, `vmdisk`, `backupclass`, `plan`, `backup` or `appkind`.
object:
  readOnly: true
fields:
  items: The choices.
  items.*.value: What to write in a configuration.
  items.*.label: What the dashboard shows for it.
  items.*.description: More about it.
  items.*.default: Whether the platform picks it when nothing is chosen.
outputs:
  values:
    description: The `value` of each choice.
    type: list(string)
    optional: true
    value: spec.?items.orValue([]).map(item, item.value)
  default:
    description: The choice that the platform makes when nothing is chosen, or null.
    type: string
    optional: true
    value: spec.?items.orValue([]).filter(item, item.?default.orValue(false)).map(item, item.value).first()
