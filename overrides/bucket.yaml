# yaml-language-server: $schema=overrides.schema.json
kind: Bucket
description: An S3 bucket in the SeaweedFS of the tenant or of one of its ancestors, with a key pair for each user.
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
    value: |
      spec.users.transformMap(user, settings,
        cel.bind(keys, cluster.secret(release + '-' + user + '-credentials'), {
          'bucket_name': keys.bucketName,
          'endpoint': 'https://' + keys.endpoint,
          'access_key': keys.accessKey,
          'secret_key': keys.secretKey,
          'region': cluster.optionalObject('v1', 'secrets', release + '-' + user)
            .optFlatMap(secret, secret.?data.?BucketInfo)
            .optFlatMap(info, fromJSON(string(base64.decode(info))).?spec.?secretS3.?region)
            .orValue(dyn(null))
        }))
    changesWith: [users, locking, storagePool]
