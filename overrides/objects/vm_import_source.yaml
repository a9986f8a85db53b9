# yaml-language-server: $schema=../overrides.schema.json
kind: VMImportSource.forklift.cozystack.io
typeName: vm_import_source
description: >-
  A connection to a vCenter from which `cozystack_vm_import_task` copies virtual machines. An admin must have turned on
  VM imports. **Everyone who may view the tenant can read its passwords**, so use an account that is only for this.
  Destroying it leaves the imported machines as they are.
object:
  emptyIsUnset: true
  done: readyCondition(object).status == 'True'
  progress: readyCondition(object).message
  waitTimeout: 10m
fields:
  type: The product to import from.
  url: Address of its API, such as `https://vcenter.example.org/sdk`.
  credentials: {description: "The account to sign in with, and how to verify the server.", sensitive: false, reason: &account Only the password is secret.}
  credentials.username: &username {description: Name of the account., sensitive: false, reason: *account}
  credentials.password: &password {description: Password of the account., sensitive: true, reason: *account}
  credentials.caCert: &ca {description: "The authority that signed the server's certificate, in PEM. Set this or `insecure_skip_verify`.", sensitive: false, reason: *account}
  credentials.insecureSkipVerify: &insecure {description: "Trust any certificate. Whoever intercepts the connection then gets the password.", sensitive: false, reason: *account}
  hosts: ESXi hosts to copy disks from directly, where the cluster cannot reach the address that vCenter gives for them.
  hosts.*.id: The host's identifier in vCenter, such as `host-10`.
  hosts.*.address: The address at which the cluster reaches the host.
  hosts.*.credentials: {description: "The host's own account, and how to verify the host.", sensitive: false, reason: *account}
  hosts.*.credentials.username: *username
  hosts.*.credentials.password: *password
  hosts.*.credentials.caCert: *ca
  hosts.*.credentials.insecureSkipVerify: *insecure
rules:
  - id: server-unverified
    each: [credentials, hosts.*.credentials]
    require: isSet(self.?caCert) || isSet(self.?insecureSkipVerify)
    subject: name
    title: "{object} cannot verify its server"
    message: Cozystack connects only to a server that it can verify or is told to trust. Set ca_cert, or insecure_skip_verify = true.
outputs:
  message:
    description: What Cozystack last said about the connection.
    type: string
    optional: true
    value: readyCondition(object).message
