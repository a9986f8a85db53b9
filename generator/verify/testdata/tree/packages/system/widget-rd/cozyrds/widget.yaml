kind: ApplicationDefinition
metadata: {name: widget}
spec:
  application: {kind: Widget, plural: widgets}
  release: {prefix: widget-}
