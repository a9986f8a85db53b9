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
    title: The source of {object} does not exist
    message: No package source has this name. The package installs nothing until one exists.
    warn: true
  - id: variant-missing
    require: "!source.hasValue() || variant in variants"
    at: variant
    title: The variant of {object} does not exist
    message: The package source has no such variant. The package installs nothing until it does.
    detail: "'It has: ' + variants.map(v, v).sort().join(', ') + '.'"
    warn: true
  - id: component-unknown
    let:
      - name: unknown
        value: components.filter(n, !variants[variant].exists(c, c.name == n)).sort()
    require: "!source.hasValue() || !(variant in variants) || size(unknown) == 0"
    subject: name
    title: Some settings of {object} have no effect
    message: components has an entry for a component that the variant does not have, and Cozystack ignores it.
    detail: "'Check the spelling of: ' + unknown.join(', ') + '.'"
    warn: true
  - id: component-disabled
    on: update
    let:
      - name: disabled
        value: >-
          components.filter(n, !components[n].?enabled.orValue(true) && old.?components[?n].?enabled.orValue(true)).sort()
    require: size(disabled) == 0
    subject: name
    title: This change to {object} uninstalls components, with their data
    message: Disabling a component uninstalls its Helm release, with the objects and the data that it holds.
    detail: "'To be uninstalled: ' + disabled.join(', ') + '.'"
  - id: component-dropped
    on: update
    let:
      - name: dropped
        value: old.?components.orValue({}).filter(n, isSet(old.components[n].?values) && !isSet(components[?n].?values)).sort()
    require: size(dropped) == 0
    subject: name
    title: This change to {object} resets the values of components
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
    title: A new variant of {object} may uninstall components
    message: >-
      Cozystack uninstalls each Helm release that the new variant does not have. From v1.7, the platform's own package
      also refuses a variant with other networking unless its values acknowledge that.
    detail: >-
      !source.hasValue() || !(before in variants && variant in variants) ? ''
      : size(gone) == 0 ? 'The new variant has them all.' : 'To be uninstalled: ' + gone.join(', ') + '.'
  - id: package-uninstalled
    on: destroy
    require: "false"
    title: Destroying {object} uninstalls its components
    message: >-
      Destroying a package uninstalls all its Helm releases, whichever of its values Terraform manages. To keep them,
      take the resource out of state with a "removed" block instead.
    detail: "source.hasValue() && variant in variants && size(installed) > 0 ? 'To be uninstalled: ' + installed.join(', ') + '.' : ''"
outputs:
  message:
    description: What Cozystack last said about it.
    type: string
    optional: true
    value: readyCondition(object).message
