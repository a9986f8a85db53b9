# yaml-language-server: $schema=../overrides.schema.json
kind: RestoreJob.backups.cozystack.io
typeName: restore_job
description: >-
  Restores a backup once, when it is created, and **overwrites the data of its target**. A restore that cannot work is
  refused before anything is deleted. Destroying the resource leaves the job in the cluster, and a create that finds it
  there does not run it again unless the target was recreated since. Give the job a new name to restore again.
object:
  emptyIsUnset: true
  required: [backupRef.name]
  flatten: [backupRef.name]
  oneShot: true
  # Not every driver sets a Ready condition. The drivers of databases give up after 30 minutes.
  done: status.phase == 'Succeeded'
  failed: status.phase == 'Failed'
  progress: >-
    status.?phase.orValue('Not started')
    + [status.?message.orValue(''), readyCondition(object).message].filter(text, text != '').distinct().map(text, ': ' + text).join()
  waitTimeout: 50m
  job:
    # Without its backup, no other rule can judge the restore.
    needs: [backup-missing, target-missing]
    notes:
      target-uid: targetUID
    # A machine's restore may create its target, so a job without the note is compared by when it ended.
    # A job that is gone itself runs again only for a copy that is gone too.
    rerunWhen: >-
      cel.bind(noted, object.metadata.?annotations[?'terraform.cozystack.io/target-uid'].orValue(''),
      cel.bind(ended, status.?completedAt.orValue(''), targetKnown && (has(object.metadata.uid) || has(spec.targetApplicationRef)) && (
      targetUID == '' ? ended != '' || driver != 'Velero'
      : noted != '' ? noted != targetUID
      : ended != '' && timestamp(target.value().metadata.creationTimestamp) > timestamp(ended))))
    # A Postgres restore writes the backup's passwords into the target's spec. Only one that the source still
    # holds in the open is known not to have been write-only.
    copiesSecrets: >-
      cel.bind(hidden, fromJSON(sourceNow.?metadata.?annotations[?'terraform.cozystack.io/write-only'].orValue('[]')),
      usersWithPasswords.filter(user, ['users', user, 'password'] in hidden
      || sourceNow.?spec.?users[?user].?password.orValue('') != saved.users[user].password)
      .map(user, {'kind': targetKind, 'name': targetName, 'path': ['users', user, 'password']}))
fields:
  backupRef:
    description: Name of the backup to restore, in the same namespace.
    rename: backup_name
    reason: The name that cozystack/cozystack gives it.
  backupRef.name: Name of the backup.
  targetApplicationRef: The application to restore into. **Unset overwrites the application that was backed up**.
  options: >-
    Settings for the backup's driver. Postgres takes `recoveryTime`, `restoreTimeoutSeconds` and
    `walArchiveTimeoutSeconds`. MongoDB takes the first two. MariaDB, Etcd and FoundationDB take `restoreTimeoutSeconds`.
    A disk takes `targetNamespace` and `failIfTargetExists`, and a virtual machine also `keepOriginalPVC` and
    `keepOriginalIpAndMac`. The plan refuses any other key.
let:
  # The backup, and the application that it was taken from.
  - name: backup
    value: cluster.find('backups.cozystack.io', 'Backup', spec.backupRef.name)
  - name: driver
    value: backup.?spec.?strategyRef.?kind.orValue('')
  - name: byDefaultClass
    value: backup.?spec.?strategyRef.?name.orValue('').startsWith('cozy-default-')
  - name: saved
    value: backup.?status.?underlyingResources.orValue({})
  - name: usersWithPasswords
    value: "driver == 'CNPG' && isSet(saved.?users) ? saved.users.filter(user, isSet(saved.users[user].?password)).sort() : []"
  - name: source
    value: backup.value().spec.applicationRef
  - name: sourceNow
    value: "backup.hasValue() ? cluster.find(source.?apiGroup.orValue(''), source.kind, source.name) : optional.none()"

  # The options that are set, and those that the driver reads.
  - name: options
    value: "isSet(spec.?options) ? spec.options.transformMap(option, value, value != null && value != '', value) : {}"
  - name: optionsByDriver
    value: >-
      {'CNPG': ['recoveryTime', 'restoreTimeoutSeconds', 'walArchiveTimeoutSeconds'],
      'MongoDB': ['recoveryTime', 'restoreTimeoutSeconds'], 'MariaDB': ['restoreTimeoutSeconds'],
      'Etcd': ['restoreTimeoutSeconds'], 'FoundationDB': ['restoreTimeoutSeconds'], 'Altinity': [], 'Job': [],
      'Velero': ['targetNamespace', 'failIfTargetExists']
      + (driver == 'Velero' && source.kind == 'VMInstance' ? ['keepOriginalPVC', 'keepOriginalIpAndMac'] : [])}
  - name: recoveryTime
    value: "'recoveryTime' in options ? parseTime(string(options.recoveryTime)) : optional.none()"

  # The application that the restore overwrites.
  - name: targetKnown
    value: isSet(spec.?targetApplicationRef.?kind) && isSet(spec.?targetApplicationRef.?name) || backup.hasValue()
  - name: targetKind
    value: "isSet(spec.?targetApplicationRef.?kind) ? spec.targetApplicationRef.kind : source.kind"
  - name: targetName
    value: "isSet(spec.?targetApplicationRef.?name) ? spec.targetApplicationRef.name : source.name"
  - name: elsewhere
    value: "'targetNamespace' in options && driver == 'Velero' && options.targetNamespace != ns"
  - name: renames
    value: targetName != source.name
  - name: destination
    value: "elsewhere ? cluster.within(string(options.targetNamespace)) : cluster"
  - name: target
    value: "targetKnown ? destination.find(spec.?targetApplicationRef.?apiGroup.orValue(''), targetKind, targetName) : optional.none()"
  - name: targetUID
    value: target.?metadata.?uid.orValue('')
  - name: targetBackup
    value: target.?spec.?backup.orValue({})
  - name: existingDisks
    value: >-
      driver != 'Velero' ? []
      : (source.kind == 'VMDisk' ? [source.name] : saved.?dataVolumes.orValue([]).map(volume, volume.applicationName))
      .filter(disk, destination.find('', 'VMDisk', disk).hasValue())

  # The source's backups in the same storage, oldest first. A Backup is created when its backup has ended.
  # The named one is added apart, since a plan may use a list from before the same apply took it.
  - name: history
    value: >-
      oldestFirst([backup.value()] + cluster.list('backups.cozystack.io/v1alpha1', 'backups').filter(other, has(other.spec) &&
      other.spec.applicationRef.name == source.name && other.spec.applicationRef.kind == source.kind && other.metadata.name != spec.backupRef.name
      && other.spec.strategyRef.name == backup.value().spec.strategyRef.name && other.?status.?phase.orValue('') == 'Ready'))
  - name: newest
    value: history.last().?metadata.?name.orValue(spec.backupRef.name)
  # The backups that a Postgres can start from. It takes the last of them.
  - name: usableBases
    value: >-
      history.filter(other, (!recoveryTime.hasValue() || timestamp(other.metadata.creationTimestamp) <= recoveryTime.value())
      && (other.metadata.name == spec.backupRef.name || !cluster.atLeast('v1.7.0')))
  - name: base
    value: usableBases.last().value()
  # A Backup records no version. cozystack_backup_job notes it on the job, and puts it into the names that it generates.
  - name: notedVersions
    value: >-
      cluster.list('backups.cozystack.io/v1alpha1', 'backupjobs').transformMapEntry(index, job, has(job.metadata.annotations),
      {job.metadata.name: job.metadata.annotations[?'terraform.cozystack.io/source-version'].orValue('')})
  # A major upgrade replaces every instance, so one that is older than a backup runs the version of that backup.
  - name: oldestInstance
    value: >-
      cel.bind(pods, cluster.list('v1', 'pods'), isForbidden(pods) ? optional.none() : oldestFirst(pods.filter(pod,
      pod.metadata.?labels[?'cnpg.io/cluster'].orValue('') == 'postgres-' + source.name
      && pod.metadata.labels[?'cnpg.io/podRole'].orValue('') == 'instance')).first())
  - name: instanceVersion
    value: >-
      oldestInstance.?spec.?containers.orValue([]).filter(c, c.name == 'postgres')
      .map(c, c.image.split('@')[0].split(':').last().value()).filter(tag, tag.matches('^[0-9]{2}([.-]|$)'))
      .map(tag, 'v' + tag.substring(0, 2)).first().orValue('')
  # The version of each of `history`, or '' where nothing tells it.
  - name: versions
    value: >-
      history.map(other, other.metadata.name.matches('-v[0-9]+-[0-9]{8}-[0-9]{6}-[a-z0-9]{4}$') ? other.metadata.name.split('-').reverse()[3]
      : isSet(notedVersions[?other.metadata.name]) ? notedVersions[other.metadata.name]
      : instanceVersion != '' && timestamp(oldestInstance.value().metadata.creationTimestamp) < timestamp(other.spec.takenAt) ? instanceVersion : '')
  - name: baseIndex
    value: lists.range(size(history)).filter(index, history[index].metadata.name == base.metadata.name)[0]
  - name: versionsFromBase
    value: versions.slice(baseIndex, size(versions))
  - name: targetVersion
    value: target.?spec.?version.orValue('')
  - name: olderVersions
    value: (versionsFromBase + [sourceNow.?spec.?version.orValue('')]).filter(version, isOlder(version, targetVersion))
rules:
  - id: name-length
    require: size(name) <= 63
    subject: name
    title: The name of {object} is too long
    message: name becomes the value of a label, so the job would fail. Use at most 63 characters.
  - id: backup-name-empty
    require: spec.backupRef.name != ''
    at: backupRef
    title: "{object} names no backup"
    message: Set backup_name to the name of a backup.

  # What the user must know. The first has no condition, so that no unknown value can silence it.
  - id: restore-overwrites
    on: create
    require: "false"
    subject: name
    title: "{object} overwrites the data of its target"
    message: >-
      The data that the target has now is lost. The target is target_application_ref, or without one the application
      that the backup was taken from.
    detail: >-
      !targetKnown ? '' : 'It overwrites ' + targetKind + ' ' + targetName + (elsewhere ? ' in the targetNamespace of options' : '') + '.'
    warn: true
  - id: restore-point
    on: create
    require: "!backup.hasValue()"
    subject: name
    title: "{object} restores the data to this point in time"
    message: Check that this is the state that you want back.
    detail: >-
      recoveryTime.hasValue() ? 'The data comes back as it was at the recoveryTime in options.'
      + (driver == 'CNPG' ? ' That works only if the source archived a commit after that time. If it did not, the target stays down until another restore succeeds.' : '')
      : driver == 'CNPG' ? 'The newest archived state comes back, with every change since the backup, mistakes included. To stop earlier, set recoveryTime in options.'
      : 'The data comes back as it was when the backup was taken, at ' + backup.value().spec.takenAt + '.'
    warn: true
  - id: restore-rewrites-postgres
    on: create
    require: "!targetKnown || targetKind != 'Postgres'"
    subject: name
    title: "{object} deletes the target's volumes and rewrites its settings"
    message: >-
      A Postgres restore deletes the target's volumes first, and the data loads only into the major version that it was
      taken on. Without recoveryTime in options, it brings back the newest archived state. It also rewrites the target's
      bootstrap, backup, databases and users, so read the next plan of that Postgres before you apply it. Changes to
      users and passwords take effect only once bootstrap.enabled is false again.
    warn: true
  - id: restore-brings-passwords-back
    on: create
    require: size(usersWithPasswords) == 0 || cluster.atLeast('v1.7.0')
    subject: name
    title: "{object} brings back the passwords of the backup"
    message: >-
      The target gets the passwords that were configured when the backup was taken, also where you have changed them
      since. The next apply writes a configured password again. For password_wo, raise password_wo_version after the restore.
    detail: "'This affects the users: ' + usersWithPasswords.join(', ') + '.'"
    warn: true
  - id: restore-unverified
    on: create
    require: driver != 'MariaDB' || cluster.atLeast('v1.6.6', 'v1.7.1')
    subject: name
    title: "{object} reports success even if it fails"
    message: >-
      Before Cozystack v1.6.6 and v1.7.1, a MariaDB backup or restore ends as Succeeded also when its job has failed.
      Check the data afterwards.
    warn: true
  - id: restore-reverts-machine
    on: create
    require: driver != 'Velero' || source.kind != 'VMInstance' || elsewhere
    subject: name
    title: "{object} stops the machine and reverts all its settings"
    message: >-
      The machine and its disks get back every setting that they had at the backup, SSH keys and cloud-init included.
      Each old volume is kept as a claim named vm-disk-<name>-orig-<hash> until an admin deletes it. Check the data
      afterwards, because Cozystack reports success also when it could not move an old volume aside. The machine's next
      update may fail with a missing disk. A copy in another namespace, with targetNamespace in options, avoids all of this.
    warn: true

  # The backup and the target.
  - id: backup-missing
    on: create
    require: backup.hasValue()
    at: backupRef
    title: The backup of {object} does not exist
    message: >-
      No backup has this backup_name, so the restore cannot start. If this apply takes the backup, use the backup_name
      of its job, so that the restore waits for it.
    warn: true
  # Velero creates a target that is missing.
  - id: target-missing
    on: create
    require: "!targetKnown || targetKind in ['VMInstance', 'VMDisk'] || driver == 'Velero' || target.hasValue()"
    subject: name
    title: The target of {object} does not exist
    message: The restore cannot start before its target exists. Create the target first, and refer to it in target_application_ref.
    detail: "'The target is ' + targetKind + ' ' + targetName + '.'"
    warn: true
  - id: backup-not-ready
    on: create
    guardsData: true
    require: "!backup.hasValue() || backup.?status.?phase.orValue('') == 'Ready'"
    at: backupRef
    title: The backup of {object} is not ready
    message: Only a backup in the phase Ready can be restored. Choose another backup_name.
  - id: target-kind
    on: create
    guardsData: true
    require: "!backup.hasValue() || driver == 'Job' || targetKind == source.kind"
    at: targetApplicationRef.kind
    title: "{object} cannot restore into another kind"
    message: target_application_ref must have the kind of the application that was backed up.
    detail: "'That kind is ' + source.kind + '.'"
  - id: target-protected
    on: create
    guardsData: true
    let:
      - name: protected
        value: >-
          ((target.hasValue() && isProtected(target.value()) ? [targetKind + ' ' + targetName] : [])
          + existingDisks.filter(disk, isProtected(destination.find('', 'VMDisk', disk).value())).map(disk, 'VMDisk ' + disk)).distinct()
    require: "!(target.hasValue() && isProtected(target.value())) && size(protected) == 0"
    subject: name
    title: "{object} would overwrite protected data"
    message: >-
      A restore deletes the data that deletion_protection guards. Restore into a copy, or apply
      deletion_protection = false first.
    detail: "'Protected: ' + protected.join(', ') + '.'"
  - id: target-busy
    on: create
    guardsData: true
    let:
      - name: running
        value: >-
          cluster.list('backups.cozystack.io/v1alpha1', 'restorejobs').filter(job, job.metadata.name != name
          && isSet(job.?spec.?backupRef.?name) && !(job.?status.?phase.orValue('') in ['Succeeded', 'Failed'])
          && job.spec.?options.?targetNamespace.orValue(ns) == options.?targetNamespace.orValue(ns)
          && (has(job.spec.targetApplicationRef) ? optional.of(job.spec.targetApplicationRef)
          : cluster.find('backups.cozystack.io', 'Backup', job.spec.backupRef.name).?spec.?applicationRef)
          .optMap(theirs, theirs.kind == targetKind && theirs.name == targetName).orValue(false)).map(job, job.metadata.name)
    require: "!targetKnown || size(running) == 0"
    subject: name
    title: Another restore is at work on the target of {object}
    message: >-
      Two restores of one target delete each other's data. Wait for the other one to end. If it is stuck, remove it
      with "kubectl delete restorejob".
    detail: "'Not finished: ' + running.join(', ') + '.'"

  # Options
  - id: option-ignored
    on: create
    guardsData: true
    let:
      - name: ignored
        value: options.filter(option, !(option in optionsByDriver[driver])).sort()
    require: "!(driver in optionsByDriver) || size(ignored) == 0"
    at: options
    title: "{object} has an option that Cozystack would ignore"
    message: The restore would run as if the option were not there. Correct its spelling, or remove it from options.
    detail: >-
      'Ignored for a ' + source.kind + ': ' + ignored.join(', ') + '. '
      + (size(optionsByDriver[driver]) == 0 ? 'It takes no options.' : 'It takes: ' + optionsByDriver[driver].join(', ') + '.')
  - id: option-unchecked
    on: create
    require: size(options) == 0 || driver == '' || driver in optionsByDriver
    at: options
    title: The options of {object} may be ignored
    message: The provider does not know which options this backup's driver reads, and a driver ignores the others in silence.
    warn: true
  - id: option-type
    on: create
    guardsData: true
    let:
      - name: mistyped
        value: >-
          options.filter(option, option in ['recoveryTime', 'targetNamespace'] ? type(options[option]) != string
          : option in ['restoreTimeoutSeconds', 'walArchiveTimeoutSeconds'] ? type(options[option]) != int || options[option] < 1
          : option in ['failIfTargetExists', 'keepOriginalPVC', 'keepOriginalIpAndMac'] && type(options[option]) != bool).sort()
    require: size(mistyped) == 0
    at: options
    title: "{object} has an option of the wrong type"
    message: >-
      One such value makes Cozystack drop all options, or fail the job. In options, write a time or a namespace as a
      string, seconds as a whole number above zero, and the others as true or false.
    detail: "'Wrong: ' + mistyped.join(', ') + '.'"

  # The point in time
  - id: newer-backup
    on: create
    guardsData: true
    require: >-
      !(driver == 'CNPG' && !('recoveryTime' in options) || driver == 'MariaDB' || driver == 'Altinity' && !cluster.atLeast('v1.6.6', 'v1.7.1'))
      || newest == spec.backupRef.name
    at: backupRef
    title: "{object} would restore newer data than the named backup"
    message: For this kind, Cozystack restores the newest state, whichever backup backup_name names.
    detail: >-
      'To get that state, name the newest backup, ' + newest + '. ' + (driver == 'CNPG'
      ? 'To go back further, set recoveryTime in options. The named backup ended by ' + backup.value().metadata.creationTimestamp + '.'
      : 'An older one can be restored only by hand, from the storage.')
  - id: recovery-time-format
    on: create
    guardsData: true
    require: >-
      !('recoveryTime' in options) || recoveryTime.hasValue() && recoveryTime.value() <= now()
    at: options
    title: The recoveryTime of {object} is not a time in the past
    message: The target would be deleted and never come back. In options, write recoveryTime like "2026-05-01T14:30:00Z".
  - id: recovery-time-before-backup
    on: create
    guardsData: true
    require: driver != 'CNPG' || !recoveryTime.hasValue() || size(usableBases) > 0
    at: options
    title: No backup had ended by the recoveryTime of {object}
    message: >-
      Postgres recovers from a backup that ended before that time, so the target would be deleted and never come back.
      Choose a later recoveryTime in options, or an earlier backup.
    detail: "'The named backup ended by ' + backup.value().metadata.creationTimestamp + '.'"
  # The default class keeps the last backup from before the 30 days, and none older.
  - id: recovery-time-expired
    on: create
    guardsData: true
    require: >-
      driver != 'CNPG' || !recoveryTime.hasValue() || !byDefaultClass || size(usableBases) == 0
      || !history.exists(other, timestamp(other.spec.takenAt) > timestamp(base.spec.takenAt)
      && timestamp(other.spec.takenAt) < timestamp(history.last().value().spec.takenAt) - duration('720h'))
    at: options
    title: The backup for the recoveryTime of {object} has expired
    message: >-
      The class cozy-default keeps 30 days of history, so the target would be deleted and never come back. Choose a
      later backup_name, and a later recoveryTime in options.
  - id: recovery-time-from-system-bucket
    on: create
    guardsData: true
    require: driver != 'MongoDB' || !('recoveryTime' in options) || !sourceNow.?spec.?backup.?useSystemBucket.orValue(false)
    at: options
    title: "{object} cannot restore to a point in time"
    message: A MongoDB that backs up to the system bucket can be restored only as a backup holds it. Remove recoveryTime from options.

  # Postgres. The driver deletes the target's volumes first, and does not check that the target can return.
  - id: postgres-system-bucket
    on: create
    guardsData: true
    require: driver != 'CNPG' || !targetBackup.?useSystemBucket.orValue(false) || cluster.atLeast('v1.6.3')
    subject: name
    title: "{object} would delete its target for good"
    message: >-
      Before Cozystack v1.6.3, a Postgres with backup.use_system_bucket cannot start from a backup. First apply
      backup = { enabled = false, use_system_bucket = false } to the target, and then restore. Backup plans and jobs work
      without those settings. To turn them on again afterwards, set bootstrap = { enabled = false } in the same apply.
  - id: postgres-own-archive
    on: create
    guardsData: true
    require: >-
      driver != 'CNPG' || !targetBackup.?enabled.orValue(false) || targetBackup.?useSystemBucket.orValue(false)
      || renames && targetBackup.?destinationPath.orValue('') != backup.value().spec.?driverMetadata[?'cnpg.io/destination-path'].orValue('-')
      || cluster.atLeast('v1.6.3')
    subject: name
    title: "{object} would delete its target for good"
    message: >-
      Before Cozystack v1.6.3, a Postgres with backup.enabled cannot start from a backup while its own archive holds
      data. Restore into a new copy, or first apply backup = { enabled = false } to the target.
  - id: postgres-same-restore
    on: create
    guardsData: true
    let:
      - name: bootstrap
        value: target.?spec.?bootstrap.orValue({})
    require: >-
      driver != 'CNPG' || !bootstrap.?enabled.orValue(false)
      || bootstrap.?serverName.orValue('') != backup.value().spec.?driverMetadata[?'cnpg.io/server-name'].orValue('-')
      || bootstrap.?recoveryTime.orValue('') != options.?recoveryTime.orValue('')
    subject: name
    title: "{object} would delete its target for good"
    message: >-
      The target still has the settings of an earlier restore from the same source, so Cozystack would see no change and
      not create the database again. If the target is running, first apply bootstrap = { enabled = false } to it.
      Otherwise set another recoveryTime in options, or restore into a new copy.
  # Where the backup's version was not noted, it is no newer than that of a later backup, or of the source today.
  - id: postgres-version
    on: create
    guardsData: true
    require: >-
      driver != 'CNPG' || targetVersion == '' || size(usableBases) == 0
      || (versionsFromBase[0] != '' ? versionsFromBase[0] == targetVersion : size(olderVersions) == 0)
    subject: name
    title: "{object} would restore into another major version"
    message: >-
      The data would not load, and the target would be deleted and never come back. Restore into a Postgres with the
      version of the backup. After an upgrade, take a new backup before you restore in place.
    detail: >-
      'The target is on ' + targetVersion + '. The restore starts from the backup ' + base.metadata.name
      + ', which is of ' + (versionsFromBase[0] != '' ? versionsFromBase[0] : olderVersions[0] + ' or older') + '.'
  - id: postgres-version-unsure
    on: create
    require: >-
      driver != 'CNPG' || size(usableBases) == 0 || versionsFromBase[0] != ''
      || !isOlder(targetVersion, sourceNow.?spec.?version.orValue(''))
    subject: name
    title: The target of {object} is on an older version than the source
    message: >-
      The backup does not record its version. If it was taken after the source's upgrade, the data does not load and the
      target stays down.
    detail: "'The restore starts from the backup ' + base.metadata.name + '.'"
    warn: true
  # A version only rises, so an earlier backup of the target's version settles it. From v1.7 the platform checks.
  - id: postgres-version-unknown
    on: create
    require: >-
      driver != 'CNPG' || renames || targetVersion == '' || size(usableBases) == 0 || versionsFromBase[0] != ''
      || size(olderVersions) > 0 || targetVersion in versions.slice(0, baseIndex) || cluster.atLeast('v1.7.0')
    subject: name
    title: "{object} loses its target if the backup is of an older major version"
    message: >-
      The backup does not record its version, and no instance is old enough to tell it. If the database was upgraded or
      recreated on another major version since, the restore deletes it and the data does not load. If you are not sure,
      restore into a copy first.
    detail: >-
      'The target is on ' + targetVersion + '. The restore starts from the backup ' + base.metadata.name + ', taken at ' + base.spec.takenAt + '.'
    warn: true
  - id: postgres-chart-fails
    on: create
    guardsData: true
    require: driver != 'CNPG' || !target.hasValue() || !readyCondition(target.value()).message.contains('execution error')
    subject: name
    title: "{object} would delete its target for good"
    message: >-
      The chart refuses the target's current settings, so it could not create the database again. Correct the settings of
      the target first.

  # The other databases
  - id: target-without-backup-agent
    on: create
    guardsData: true
    require: "!(driver in ['Altinity', 'MongoDB']) || !target.hasValue() || targetBackup.?enabled.orValue(false)"
    subject: name
    title: The target of {object} cannot load a backup
    message: An agent beside the database does the restore. Set backup.enabled on the target first.
  - id: clickhouse-copy-path
    on: create
    guardsData: true
    let:
      - name: sourcePath
        value: "isSet(sourceNow.?spec.?backup.?s3PathOverride) ? sourceNow.value().spec.backup.s3PathOverride : 'clickhouse-' + source.name"
    require: >-
      driver != 'Altinity' || !renames || !target.hasValue() || targetBackup.?s3PathOverride.orValue('') == sourcePath
      || targetBackup.?useSystemBucket.orValue(false) && cluster.atLeast('v1.6.3')
    subject: name
    title: The target of {object} would not find the backup
    message: A ClickHouse restores from its own folder in the bucket. Point backup.s3_path_override of the copy at the source's folder.
    detail: "'That is \"' + sourcePath + '\".'"
  # The label of a tenant's namespace says whose etcd its clusters use.
  - id: etcd-holds-protected-data
    on: create
    guardsData: true
    let:
      - name: namespaces
        value: >-
          [ns] + cluster.within('').list('core.cozystack.io/v1alpha1', 'tenantnamespaces').filter(n, n.metadata.name != ns
          && n.metadata.?labels[?'namespace.cozystack.io/etcd'].orValue('') == ns).map(n, n.metadata.name)
      - name: protected
        value: >-
          ['Kubernetes', 'KubernetesNodes', 'ComputePlane'].map(kind, namespaces.map(n, cluster.within(n).apps(kind)
          .filter(app, isProtected(app)).map(app, kind + ' ' + n + '/' + app.metadata.name))).flatten(2)
    require: driver != 'Etcd' || renames || size(protected) == 0
    subject: name
    title: "{object} would overwrite the state of a protected cluster"
    message: >-
      Kubernetes clusters keep their state in this etcd, and lose every change since the backup. To go ahead, first set
      deletion_protection = false on each of them, and apply that.
    detail: "'Protected: ' + protected.join(', ') + '.'"
  - id: etcd-copy
    on: create
    guardsData: true
    require: driver != 'Etcd' || !renames
    at: targetApplicationRef
    title: "{object} cannot restore an Etcd into a copy"
    message: Cozystack restores an Etcd only in place, and fails any other job. Remove target_application_ref to overwrite the source.

  # Machines and disks. Velero leaves a volume alone that exists, and reports success.
  - id: velero-new-name
    on: create
    guardsData: true
    require: driver != 'Velero' || !renames || elsewhere && source.kind == 'VMInstance'
    at: targetApplicationRef
    title: "{object} cannot restore under a new name"
    message: >-
      Only a virtual machine can get a new name, and only in another namespace. Set targetNamespace in options, and keep
      the name of a disk.
  - id: velero-changes-nothing
    on: create
    guardsData: true
    require: >-
      size(existingDisks) == 0 || source.kind == 'VMInstance' && !elsewhere && options.?keepOriginalPVC.orValue(true) != false
    subject: name
    title: "{object} would report success and restore no data"
    message: >-
      Cozystack leaves a disk's volume as it is where that exists. Restore into a namespace that does not have the disk,
      with targetNamespace in options. To restore in place, use a backup of the whole machine and leave keepOriginalPVC unset.
    detail: "'These disks exist: ' + existingDisks.join(', ') + '.'"
  - id: velero-target-exists
    on: create
    guardsData: true
    require: >-
      driver != 'Velero' || options.?failIfTargetExists.orValue(elsewhere) != true || !target.hasValue()
    subject: name
    title: The target of {object} exists
    message: >-
      In another namespace, Cozystack fails such a job. In place, it ignores failIfTargetExists in options and overwrites
      the target. Choose a name and a namespace that are free.
  - id: velero-expired
    on: create
    guardsData: true
    require: driver != 'Velero' || !byDefaultClass || now() - timestamp(backup.value().spec.takenAt) < duration('720h')
    at: backupRef
    title: The backup of {object} has expired
    message: >-
      The class cozy-default keeps the data for 30 days, though the backup still shows as Ready. The restore would stop
      the machine, detach its disks and never end. Choose a newer backup_name.
outputs:
  phase:
    description: "`Pending`, `Running`, `Succeeded` or `Failed`. The last two are final. Null until the job is picked up."
    type: string
    optional: true
    value: status.?phase
  message:
    description: What Cozystack says about the phase, such as why the job failed.
    type: string
    optional: true
    value: status.?message
  started_at:
    description: When the job started, in RFC 3339.
    type: string
    optional: true
    value: status.?startedAt
  completed_at:
    description: When the job ended, in RFC 3339.
    type: string
    optional: true
    value: status.?completedAt
