# yaml-language-server: $schema=../overrides.schema.json
kind: PackageSource.cozystack.io
typeName: package_source
description: Where the charts of a package are, and the variants in which a `cozystack_package` can install them.
writeAccess: Only a cluster admin may write this kind.
object:
  jsonSpec: true
  # With no source or no component there is nothing to build, and it never gets ready.
  done: >-
    !has(spec.sourceRef) || !spec.?variants.orValue([]).exists(v, isSet(v.?components))
    || readyCondition(object).status == 'True'
  progress: readyCondition(object).message
fields:
  sourceRef: The Flux source that holds the charts.
  sourceRef.kind: Kind of the source.
  sourceRef.name: Name of the source.
  sourceRef.namespace: Namespace of the source.
  sourceRef.path: Folder of the source from which the paths of components and libraries count.
  variants: The ways to install the package. A package picks one.
  variants.*.name: Name of the variant. A package that names none gets `default`.
  variants.*.dependsOn: Packages that must be ready first.
  variants.*.libraries: Library charts that the components can use.
  variants.*.libraries.*.name: What components call the library. Unset is the last part of `path`.
  variants.*.libraries.*.path: Folder of the library chart.
  variants.*.components: The charts of the variant.
  variants.*.components.*.name: Name of the component, and its key in a package's `components`.
  variants.*.components.*.path: Folder of the chart.
  variants.*.components.*.libraries: Names of the libraries to put into the chart.
  variants.*.components.*.valuesFiles: Files of the chart that are merged, in order, into its default values.
  variants.*.components.*.install: How to install the chart. Unset only builds it, as for an application's chart.
  variants.*.components.*.install.namespace: Namespace to install into. It is created if need be.
  variants.*.components.*.install.releaseName: Name of the Helm release. Unset is the component's name.
  variants.*.components.*.install.dependsOn: Components of the same variant that must be ready first.
  variants.*.components.*.install.privileged: Whether the namespace admits privileged pods.
  variants.*.components.*.install.upgradeCRDs: What an upgrade does with the chart's CRDs.
rules:
  - id: install-namespace
    each: variants.*.components.*.install
    require: isSet(self.?namespace)
    at: namespace
    title: A component of {object} cannot be installed
    message: A package cannot install a component that has no namespace. Set install.namespace.
    warn: true
  - id: components-removed
    on: update
    let:
      - name: gone
        value: >-
          old.?variants.orValue([]).map(before, before.?components.orValue([]).filter(c, has(c.install)
          && !spec.?variants.orValue([]).exists(after, after.name == before.name
          && after.?components.orValue([]).exists(kept, kept.name == c.name))).map(c, before.name + '/' + c.name)).flatten()
    require: size(gone) == 0
    at: variants
    title: This change to {object} uninstalls components
    message: A package uninstalls the Helm release of each component that is removed from its variant.
    detail: "'To be uninstalled: ' + gone.join(', ') + '.'"
outputs:
  message:
    description: What Cozystack last said about it.
    type: string
    optional: true
    value: readyCondition(object).message
