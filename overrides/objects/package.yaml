# yaml-language-server: $schema=../overrides.schema.json
kind: Package.cozystack.io
description: >-
  Installs one variant of the `cozystack_package_source` of the same name. Ready means that its Helm releases were
  written, not that they are installed. **Destroying it uninstalls them all**.
writeAccess: Only a cluster admin may write this kind.
object:
  # The platform's own release and other admins write to the same components.
  ownsPaths: [components]
  filled: {variant: default}
  done: readyCondition(object).status == 'True'
  # The condition has no generation, so it counts only if it names the variant that is asked for now.
  failed: >-
    cel.bind(ready, readyCondition(object), ready.reason == 'VariantNotFound'
    && (isSet(spec.?variant) ? spec.variant : 'default') in ready.message.replace('"', '').split(' '))
  progress: readyCondition(object).message
fields:
  variant: Which of the source's variants to install. Unset means `default`.
  ignoreDependencies: Packages that the variant depends on, and that it should not wait for.
  components:
    description: >-
      Settings by component name, each with `enabled` and Helm `values`. Terraform owns only the paths that you
      name, and keeps all others.
    json: true
    sensitive: true
    reason: It is JSON in cozystack/cozystack, and values can hold passwords.
let:
  - name: source
    value: cluster.find('cozystack.io', 'PackageSource', name)
  - name: variants
    value: source.value().?spec.?variants.orValue([]).transformMapEntry(i, v, {v.name:v.?components.orValue([])})
  - name: variant
    value: "isSet(spec.?variant) ? spec.variant : 'default'"
  - name: components
    value: spec.?components.orValue({})
  - name: installed
    value: variants[variant].filter(c, has(c.install) && components[?c.name].?enabled.orValue(true)).map(c, c.name)
rules:
  - id: source-missing
    require: source.hasValue()
    subject: name
    message: No package source has this name. The package installs nothing unless this apply creates one.
    warn: true
  - id: variant-missing
    require: "!source.hasValue() || variant in variants"
    at: variant
    message: The package source has no such variant. The package installs nothing unless this apply adds it.
    detail: "'It has: ' + variants.map(v, v).sort().join(', ') + '.'"
    warn: true
  - id: component-unknown
    let:
      - name: strangers
        value: components.filter(n, !variants[variant].exists(c, c.name == n)).sort()
    require: "!source.hasValue() || !(variant in variants) || size(strangers) == 0"
    subject: name
    message: components names what the variant does not have, and the platform ignores that.
    detail: "'Check the spelling of: ' + strangers.join(', ') + '.'"
    warn: true
  - id: component-disabled
    on: update
    let:
      - name: disabled
        value: >-
          components.filter(n, !components[n].?enabled.orValue(true) && old.?components[?n].?enabled.orValue(true)).sort()
    require: size(disabled) == 0
    subject: name
    message: Disabling a component uninstalls its Helm release, with the objects and the data that it holds.
    detail: "'These go: ' + disabled.join(', ') + '.'"
  - id: component-dropped
    on: update
    let:
      - name: dropped
        value: old.?components.orValue({}).filter(n, isSet(old.components[n].?values) && !isSet(components[?n].?values)).sort()
    require: size(dropped) == 0
    subject: name
    message: A component that is dropped from components stays installed, but all its values go back to the chart's defaults.
    detail: "'These lose their values: ' + dropped.join(', ') + '.'"
  - id: variant-changes
    on: update
    let:
      - name: before
        value: "isSet(old.?variant) ? old.variant : 'default'"
      - name: gone
        value: variants[before].filter(c, has(c.install) && !(c.name in installed)).map(c, c.name)
    require: variant == before
    at: variant
    message: A new variant uninstalls each Helm release that it does not have.
    detail: >-
      !source.hasValue() || !(before in variants && variant in variants) ? ''
      : size(gone) == 0 ? 'This one has them all.' : 'These go: ' + gone.join(', ') + '.'
  - id: package-uninstalled
    on: destroy
    require: "false"
    message: >-
      Destroying a package uninstalls all its Helm releases, whichever of its values Terraform manages. To keep them,
      take the resource out of state with a "removed" block instead.
    detail: "source.hasValue() && variant in variants && size(installed) > 0 ? 'These go: ' + installed.join(', ') + '.' : ''"
outputs:
  message:
    description: What the platform last said about it.
    type: string
    optional: true
    value: readyCondition(object).message
