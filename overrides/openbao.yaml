# yaml-language-server: $schema=overrides.schema.json
kind: OpenBAO
description: An OpenBao server for secrets. It starts sealed, and you initialize and unseal it yourself.
holdsWorker:
  reason: Its chart waits for an inner release.
workloads:
  when: "false"
  reason: A server is not ready until someone initializes and unseals it, which cannot happen during the apply.
fields:
  size: Capacity of each server's data volume. It cannot change later.
  replicas: Number of servers. One stores its data in files and more use Raft; the data is not carried over between the two.
  ui: Whether the web interface is served.
  seal: How the key that encrypts the data is protected.
  seal.type: With `shamir` you unseal each server after every restart. With `static` it unseals itself with a key from a Secret, and cannot go back.
  seal.secretName:
    description: Secret whose entry `key` holds 32 random bytes in base64, for the `static` seal. A cluster administrator creates it in the application's namespace.
    sensitive: false
    reason: Names a Secret.
  seal.keyId:
    description: Name under which OpenBao records that key. Give each new key a new one.
    sensitive: false
    reason: Names a key.
  seal.previousSecretName:
    description: Secret with the former key, while the data is moved to a new one.
    sensitive: false
    reason: Names a Secret.
  seal.previousKeyId:
    description: The `key_id` of that former key.
    sensitive: false
    reason: Names a key.
  seal.allowMigration: Whether an existing server may go from `shamir` to `static`. Set it only while you run `bao operator unseal -migrate`.
outputs:
  endpoints:
    description: Address of the API inside the cluster. It speaks plain HTTP.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service(release).metadata.name), 'port': 8200}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - id: storage-mode-changes
    title: "{object} can lose data"
    on: update
    each: replicas
    require: "(self > 1) == (oldSelf > 1)"
    message: >-
      One replica keeps its secrets in files and several keep them in Raft. This change to replicas switches between
      the two and migrates nothing, so OpenBao comes up empty. Create a new application and copy the secrets to it.
    notInPlace: Going from one of `replicas` to several, or back, switches the storage and starts empty.
  - {use: fixed-volume, each: size}
  - id: servers-keep-settings
    title: The servers of {object} will keep their settings until they restart
    on: update
    require: >-
      [spec.?resources, spec.?resourcesPreset, spec.?ui].map(v, isSet(v) ? v : optional.none())
      == [old.?resources, old.?resourcesPreset, old.?ui].map(v, isSet(v) ? v : optional.none())
      && ['type', 'secretName', 'keyId'].all(k, spec.?seal[?k].orValue('') == old.?seal[?k].orValue(''))
    message: >-
      The chart does not restart the servers, so a change to resources, resources_preset, ui or seal takes effect only
      when their pods are deleted. Delete them one at a time, the active one last, and see that each is unsealed again.
    notInPlace: A change to `resources`, `resources_preset`, `ui` or `seal` takes effect only when you delete the pods.
  - id: static-seal-incomplete
    title: The seal settings are incomplete
    each: seal
    require: >-
      self.?type.orValue('') != 'static' || isSet(self.?secretName) && isSet(self.?keyId)
      && (!isSet(self.?previousSecretName) || isSet(self.?previousKeyId))
    message: >-
      The static seal needs seal.secret_name and seal.key_id, and seal.previous_key_id with seal.previous_secret_name.
      Set those that are missing.
  - id: seal-changes
    title: The chart refuses this change of seal
    on: update
    refuse: true
    each: seal.type
    require: self == old.?seal.?type.orValue('shamir') || self == 'static' && isSet(spec.seal.?allowMigration)
    message: >-
      The chart changes seal.type only from "shamir" to "static", and only with seal.allow_migration. Take a backup, set
      that, and then run "bao operator unseal -migrate" on each restarted server.
    notInPlace: "`seal.type` changes only from `shamir` to `static`, with a migration that you run."
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: resourcesPreset}
  - {use: unquoted, each: storageClass}
  - {use: quota}
