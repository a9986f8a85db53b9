# yaml-language-server: $schema=overrides.schema.json
kind: Bucket
description: An S3 bucket in the SeaweedFS of the tenant or of one of its ancestors, with a key pair for each user.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  locking:
    description: Whether the bucket has object lock, which keeps objects from being changed or deleted.
    replace: true
    reason: Selects the bucket class, which a bucket keeps for life.
  storagePool:
    description: SeaweedFS pool that stores the objects. Empty means the default volumes.
    replace: true
    reason: Selects the bucket class, which a bucket keeps for life.
  users: Users that each get a key pair, by name. Without one the bucket has no credentials.
  users.*:
    warnOnRemove: The user's keys are revoked. Adding the user again gives new ones.
  users.*.readonly: Whether the user may only read objects.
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
    cure: >-
      The chart publishes a user's keys only if the object store had issued them when it last ran. Make it run again
      with any change to users, such as one more entry. If the keys still do not come, check that the tenant or one
      above it has seaweedfs on.
    changesWith: [users, locking, storagePool]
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
    let:
      - {name: longest, value: "63 - size('-cleanup-acme')"}
      - name: why
        value: >-
          'The Job that cleans up after a destroy is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: unquoted-within, each: storagePool}
  - {use: object-store}
