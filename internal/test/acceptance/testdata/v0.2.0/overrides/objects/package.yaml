kind: Package.cozystack.io
typeName: package
object:
  ownsPaths: [components]
  filled: {variant: default}
fields:
  components: {json: true, reason: Charts take any values.}
