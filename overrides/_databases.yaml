# yaml-language-server: $schema=overrides.schema.json
# Rules that several databases and message brokers share.
ruleSets:
  # `self` is a password that a template pastes after a key.
  unquoted-password:
    rules:
      - id: password-unquoted
        title: The chart cannot render this password
        require: isYAMLValue(self)
        message: >-
          The chart pastes this password into YAML without quotes, and it breaks there. Use one that starts with a
          letter, holds no ": " and does not end in a colon.
      - id: password-altered
        title: The user may get another password than this one
        require: >-
          self == '' || !isYAMLValue(self) || fromYAML('data:\n  key: ' + self).data.key == self
        message: >-
          The chart pastes this password into YAML without quotes, where it reads as something else: a number, a
          boolean, or a shorter text. Use one that starts with a letter and holds no spaces.
        warn: true

  # `self` is a user of a chart that generates every password from v1.7. The refusal also keeps a write-only password
  # out of the state: `credentials` recognizes one that is still in force by comparing it with the stored value.
  generated-passwords:
    rules:
      - id: password-cannot-rotate
        title: The password would not change
        on: update
        refuse: true
        require: >-
          !isSet(self.?password) || !isSet(oldSelf.?password) || self.password == oldSelf.password
          || !cluster.atLeast('v1.7.0')
        message: >-
          From Cozystack v1.7 the chart ignores a configured password, so the current one would go on working. To rotate
          it, add a user under a new name, move your clients to its entry in credentials, and remove this user.
        notInPlace: From Cozystack v1.7, a user's password cannot change. Add a user under a new name.

  # `self` is a size that the chart puts into a StatefulSet's claim template, which Kubernetes does not let change.
  fixed-volume:
    let:
      - name: unfinished
        value: oldStatus.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status != 'True')
    rules:
      - id: fixed-volume-grows
        title: The update of {object} would never finish
        on: update
        refuse: true
        require: quantity(self) <= quantity(oldSelf) || unfinished
        message: >-
          Kubernetes does not let the chart change the size of these volumes, so the update would retry until it times
          out. For more space, create a new application and copy the data to it.
        detail: "'Keep it at ' + string(oldSelf) + '.'"
        notInPlace: "{attribute} is fixed at creation. For more space, create a new application and copy the data."
      # Only a warning, because another size is also the way out of an update that hangs.
      - id: fixed-volume-changes
        title: The update of {object} may never finish
        on: update
        require: quantity(self) == quantity(oldSelf) || quantity(self) > quantity(oldSelf) && !unfinished
        message: >-
          Kubernetes does not let the chart change the size of these volumes. Change it only to return to the size that
          they were created with.

  # Redis and Valkey run under the same operator.
  redis-operator:
    rules:
      - id: persistence-ends
        title: "{object} can lose data"
        on: update
        each: size
        require: quantity(self) > 0.0 || quantity(oldSelf) == 0.0
        message: >-
          With a size of 0 the data is kept only in memory, and is lost when all instances restart. Keep size to keep
          the data on disk.
      - id: persistence-starts
        title: The operator would stop managing {object}
        on: update
        refuse: true
        each: size
        require: quantity(self) == 0.0 || quantity(oldSelf) > 0.0
        message: >-
          The operator cannot add volumes to existing instances. It would fail on that step each time, and no longer
          repair a failed master. Keep size at 0, or create a new application and copy the data to it.
        notInPlace: A `size` of `0` cannot be raised.
      # The operator signs in with the new setting before it restarts a pod, so it never gets that far.
      - id: auth-turned-on
        title: "{object} stays open without a password until its pods are deleted"
        on: update
        each: authEnabled
        require: "!self || oldSelf"
        message: >-
          Running instances do not pick up auth_enabled, and the operator can no longer sign in to restart them. Until
          you delete their pods, they accept any client and do not have the password in credentials. Delete them all
          after this apply, or create a new application.
        notInPlace: A change to `auth_enabled` takes effect only when you delete the pods.
      - id: password-discarded
        title: "{object} will be open to anyone who can reach it"
        on: update
        each: authEnabled
        require: self || !oldSelf
        message: >-
          Turning auth_enabled off deletes the password. Running instances still ask for it, and the operator cannot
          manage them, until you delete their pods. From then on they accept any client.
