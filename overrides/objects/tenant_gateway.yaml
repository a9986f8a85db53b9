# yaml-language-server: $schema=../overrides.schema.json
kind: TenantGateway.gateway.cozystack.io
typeName: tenant_gateway
description: >-
  The Gateway and the certificates of a tenant. The platform makes one named `cozystack` for a tenant whose
  `gateway` is on, and that switch is the supported way to get one. Its `deletion_protection` stops a cluster admin
  from turning that switch off or destroying the tenant. It does not stop a tenant, who may not read this kind.
writeAccess: Only a cluster admin may write this kind. A tenant gets a gateway through its own attribute `gateway`.
object:
  jsonSpec: true
  required: [wildcardSecretRef.name, dns01.*.*.name]
  done: readyCondition(object).status == 'True'
  progress: readyCondition(object).message
fields:
  apex: The tenant's domain, under which all its host names lie.
  attachedNamespaces: Other namespaces whose routes may attach to the Gateway.
  certMode: Where certificates come from. `http01` gets one for each host, `dns01` a wildcard, and `existingSecret` uses `wildcard_secret_ref`. With `edge` there are none, because TLS ends before the Gateway.
  gatewayClassName: The Gateway class to use.
  issuerName: Which of Let's Encrypt's services issues the certificates.
  tlsPassthroughServices: Services whose TLS the Gateway passes on unopened, each at `<service>.<apex>`.
  tlsPassthroughListeners: Further ports on which the Gateway passes TLS on unopened, such as a database's own. Not for `cert_mode` `edge`.
  tlsPassthroughListeners.*.name: Name of the listener. It must differ from every item of `tls_passthrough_services`.
  tlsPassthroughListeners.*.hostname: The host name that clients ask for, which is `apex` or lies under it. It may start with `*.`.
  tlsPassthroughListeners.*.port: The port to listen on. Each listener needs its own, and neither 80 nor 443.
  wildcardSecretRef: The TLS Secret to serve, for `cert_mode` `existingSecret`.
  wildcardSecretRef.name: {description: "Name of the Secret, in the same namespace.", sensitive: false, reason: Names a Secret.}
  dns01: The DNS service that answers challenges, for `cert_mode` `dns01`.
  dns01.provider: Which service it is. Set the attribute of that name too.
  dns01.cloudflare: Settings for Cloudflare.
  dns01.cloudflare.apiTokenSecretRef: {description: "Where the API token is.", sensitive: false, reason: Names a Secret.}
  dns01.cloudflare.apiTokenSecretRef.name: {description: "Name of the Secret, in the same namespace.", sensitive: false, reason: Names a Secret.}
  dns01.cloudflare.apiTokenSecretRef.key: {description: Key of the Secret that holds it., sensitive: false, reason: Names a key of a Secret.}
  dns01.cloudflare.apiTokenSecretRef.optional: Whether the Secret or its key may be missing.
  dns01.digitalocean: Settings for DigitalOcean.
  dns01.digitalocean.tokenSecretRef: {description: "Where the API token is.", sensitive: false, reason: Names a Secret.}
  dns01.digitalocean.tokenSecretRef.name: {description: "Name of the Secret, in the same namespace.", sensitive: false, reason: Names a Secret.}
  dns01.digitalocean.tokenSecretRef.key: {description: Key of the Secret that holds it., sensitive: false, reason: Names a key of a Secret.}
  dns01.digitalocean.tokenSecretRef.optional: Whether the Secret or its key may be missing.
  dns01.rfc2136: Settings for a name server that takes dynamic updates.
  dns01.rfc2136.nameserver: Its address, as `host:port`.
  dns01.rfc2136.tsigAlgorithm: The algorithm that signs updates.
  dns01.rfc2136.tsigKeyName: {description: Name of the key that signs updates., sensitive: false, reason: Names a key.}
  dns01.rfc2136.tsigSecretSecretRef: {description: "Where the signing key is.", sensitive: false, reason: Names a Secret.}
  dns01.rfc2136.tsigSecretSecretRef.name: {description: "Name of the Secret, in the same namespace.", sensitive: false, reason: Names a Secret.}
  dns01.rfc2136.tsigSecretSecretRef.key: {description: Key of the Secret that holds it., sensitive: false, reason: Names a key of a Secret.}
  dns01.rfc2136.tsigSecretSecretRef.optional: Whether the Secret or its key may be missing.
  dns01.route53: Settings for Amazon Route 53.
  dns01.route53.region: The AWS region.
  dns01.route53.accessKeyID: {description: The access key ID. Unset uses the identity of the pod., sensitive: false, reason: Only the secret key is secret.}
  dns01.route53.secretAccessKeySecretRef: {description: "Where the secret access key is.", sensitive: false, reason: Names a Secret.}
  dns01.route53.secretAccessKeySecretRef.name: {description: "Name of the Secret, in the same namespace.", sensitive: false, reason: Names a Secret.}
  dns01.route53.secretAccessKeySecretRef.key: {description: Key of the Secret that holds it., sensitive: false, reason: Names a key of a Secret.}
  dns01.route53.secretAccessKeySecretRef.optional: Whether the Secret or its key may be missing.
rules:
  - id: dns01-settings
    require: >-
      spec.?certMode.orValue('') != 'dns01' || has(spec.dns01) && spec.dns01.?provider.orValue('cloudflare') in spec.dns01
    at: dns01
    title: "{object} cannot get a certificate"
    message: cert_mode "dns01" needs dns01, with the settings of the service that dns01.provider names.
  - id: wildcard-secret
    require: spec.?certMode.orValue('') != 'existingSecret' || isSet(spec.?wildcardSecretRef.?name)
    at: wildcardSecretRef
    title: "{object} has no certificate to serve"
    message: cert_mode "existingSecret" needs wildcard_secret_ref.name.
  - id: shipped-gateway
    require: name != 'cozystack'
    subject: name
    title: Changes to {object} do not last
    message: Cozystack overwrites the gateway of this name at each upgrade. Use the tenant's gateway attribute, or another name.
    warn: true
  - id: gateway-removed
    on: destroy
    require: "false"
    title: Destroying {object} takes the tenant's routes offline
    message: Destroying it removes the Gateway, and the tenant's routes are no longer served.
outputs:
  message:
    description: What Cozystack last said about it.
    type: string
    optional: true
    value: readyCondition(object).message
