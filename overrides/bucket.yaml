# yaml-language-server: $schema=overrides.schema.json
kind: Bucket
description: An S3 bucket in the SeaweedFS of the tenant or of one of its ancestors, with a key pair for each user.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  locking:
    description: >-
      Whether the bucket has object lock. Nobody can then change or delete an object for 365 days, and destroy leaves the
      bucket in the object store.
    replace: true
    reason: Selects the bucket class, which a bucket keeps for life.
  storagePool:
    description: SeaweedFS pool that stores the objects. Empty means the default volumes.
    replace: true
    reason: Selects the bucket class, which a bucket keeps for life.
  users: Users that each get a key pair, by name. Without one the bucket has no credentials.
  users.*:
    warnOnRemove:
      title: The removed user may keep access to {object}
      text: >-
        The user's keys leave the outputs, but the object store of Cozystack v1.5 and v1.6 can go on accepting them.
        Try the old keys after the apply. If they work, have an admin delete their identity in SeaweedFS.
  users.*.readonly: Whether the user may only read objects. It is fixed once the user has keys.
outputs:
  credentials:
    description: >-
      The bucket's name, its URL and a key pair, by user. Null without users.
      Only a cluster admin can read `region`; it is null for a tenant.
    type: map(object({bucket_name = string, endpoint = string, region = string, access_key = string, secret_key = string}))
    sensitive: true
    when: isSet(spec.users)
    each: users
    # The chart copies the keys from BucketInfo, which only an admin can read, and misses it if it comes late.
    value: |
      cel.bind(info, cluster.optionalObject('v1', 'secrets', release + '-' + key)
          .optFlatMap(secret, secret.?data.?BucketInfo)
          .optFlatMap(text, fromJSON(string(base64.decode(text))).?spec),
        isSet(info.?secretS3.?accessKeyID)
          ? cel.bind(s3, info.value().secretS3, {
              'bucket_name': info.value().bucketName,
              'endpoint': 'https://' + s3.endpoint.replace('https://', '').replace('http://', ''),
              'access_key': s3.accessKeyID,
              'secret_key': s3.accessSecretKey,
              'region': s3.?region.orValue(null)
            })
          : cel.bind(keys, cluster.secret(release + '-' + key + '-credentials'), {
              'bucket_name': keys.bucketName,
              'endpoint': 'https://' + keys.endpoint,
              'access_key': keys.accessKey,
              'secret_key': keys.secretKey,
              'region': dyn(null)
            }))
    cure: &keys-come-late >-
      The chart publishes a user's keys only if the object store had issued them when it last ran. Make it run again
      with any change to users, such as one more entry. If the keys still do not come, check that the tenant or one
      above it has seaweedfs on.
    changesWith: [users, locking, storagePool]
  bucket_name:
    description: The bucket's name in the object store. The platform tells it only through a user's keys, so it is null without users.
    type: string
    optional: true
    awaited: "true"
    stable: true
    when: isSet(spec.users)
    # Any user's keys will do, and those of a new user may come late.
    value: |
      cel.bind(names, spec.users.map(user, release + '-' + user).sort(),
        cel.bind(keys, (names.filter(secret, size(names) > 1
            && cluster.optionalObject('core.cozystack.io/v1alpha1', 'tenantsecrets', secret + '-credentials').hasValue()) + names)[0],
          cluster.optionalObject('v1', 'secrets', keys).optFlatMap(secret, secret.?data.?BucketInfo)
            .optFlatMap(text, fromJSON(string(base64.decode(text))).?spec.?bucketName)
            .orValue(cluster.secret(keys + '-credentials').bucketName)))
    cure: *keys-come-late
    changesWith: [users]
  endpoint:
    description: Public URL of the S3 API. Null without users, like `bucket_name`.
    type: string
    optional: true
    awaited: "true"
    stable: true
    when: isSet(spec.users)
    value: |
      cel.bind(names, spec.users.map(user, release + '-' + user).sort(),
        cel.bind(keys, (names.filter(secret, size(names) > 1
            && cluster.optionalObject('core.cozystack.io/v1alpha1', 'tenantsecrets', secret + '-credentials').hasValue()) + names)[0],
          'https://' + cluster.optionalObject('v1', 'secrets', keys).optFlatMap(secret, secret.?data.?BucketInfo)
            .optFlatMap(text, fromJSON(string(base64.decode(text))).?spec.?secretS3.?endpoint)
            .orValue(cluster.secret(keys + '-credentials').endpoint).replace('https://', '').replace('http://', '')))
    cure: *keys-come-late
    changesWith: [users]
  url:
    description: Public URL of the bucket's web interface.
    type: string
    optional: true
    # Behind a Gateway there is no Ingress, and a tenant may not read the route.
    value: |
      'https://' + cluster.optionalObject('networking.k8s.io/v1', 'ingresses', release + '-ui').optMap(ingress, ingress.spec.rules[0].host)
        .orValue(release + '.' + cluster.within('').object('core.cozystack.io/v1alpha1', 'tenantnamespaces', ns)
          .metadata.labels['namespace.cozystack.io/host'])
rules:
  - use: object-names
    each: users
    let:
      - name: objectNames
        value: >-
          self.map(user, [release + '-' + user, release + '-' + user + '-credentials']).flatten()
      - {name: longest, value: "253"}
  - use: name-likely-too-long
    since: v1.6.2
    when: size(release + '-cleanup-acme') > 63 && !cluster.atLeast('v1.7.2')
    let:
      - {name: longest, value: "63 - size('-cleanup-acme')"}
      - name: why
        value: >-
          'The Job that cleans up after a destroy is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: unquoted-within, each: storagePool}
  - {use: object-store}
  - id: readonly-is-fixed
    title: A user of {object} would keep the old rights
    on: update
    each: users.*
    require: isSet(self.?readonly) == isSet(oldSelf.?readonly)
    at: readonly
    message: >-
      The object store sets a user's rights once, when it issues the keys, so a change of readonly does nothing. Add a user
      under a new name with the rights that you want, and remove this one.
    refuse: true
    notInPlace: A user's `readonly` cannot change. Add a user under a new name, and remove the old one.
  - id: locked-bucket-stays
    title: The objects of {object} stay in the object store
    on: destroy
    require: "!isSet(spec.?locking)"
    at: locking
    message: >-
      With locking on, destroy removes the users and the application, and leaves the bucket with its objects. They take up
      space until their locks expire and an admin deletes the bucket.
