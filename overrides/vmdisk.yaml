# yaml-language-server: $schema=overrides.schema.json
kind: VMDisk
description: A disk for virtual machines, blank or filled from an image. A `cozystack_vminstance` attaches it by name. From Cozystack v1.7, apply waits for the image only with `wait_for_workloads`.
fields:
  storage: Capacity of the disk. It can grow but not shrink, and must be at least that of the disk or image that it copies.
  storageClass: Storage class of the disk. Empty means the cluster's default class.
  optical: Whether machines see the disk as a CD-ROM.
  source:
    description: What the disk holds at first. Set at most one of its attributes; none gives a blank disk.
    replace: true
    reason: The chart reads it only while the disk does not exist.
  source.image: Copies one of the platform's images.
  source.image.name: Name of the image, such as `ubuntu-24.04`.
  source.http: Downloads an image.
  source.http.url: URL of the image.
  source.disk: Copies another disk.
  source.disk.name: Name of a `cozystack_vmdisk` in the same namespace.
  source.upload:
    description: Set to `{}` for a disk that waits for an image from `virtctl image-upload`.
    marker: true
    reason: The chart looks only at whether the key is there.
  bindImmediately: Whether the volume is made at once. Otherwise it may wait for the first machine that attaches it.
let:
  - name: machines
    value: >-
      cluster.apps('VMInstance').filter(machine, machine.spec.?disks.orValue([]).exists(disk, disk.?name.orValue('') == name))
      .map(machine, machine.metadata.name).sort()
rules:
  - id: source-at-most-one
    each: source
    require: size(self) <= 1
    message: Set only one of source.image, source.http, source.disk and source.upload, or none for a blank disk.
    guards: [e557ffefc9]
  - id: source-value-required
    each: source
    require: "!('' in [?self.?image.?name, ?self.?http.?url, ?self.?disk.?name])"
    message: >-
      source.image.name, source.http.url and source.disk.name must not be empty. Leave source out for a blank disk.
    guards: [3d2cb43ad4, c7f2d8bc03, "7406609e53"]
  - id: url-unquoted
    each: source.http.url
    require: isYAMLValue(self)
    message: >-
      The chart pastes source.http.url into YAML without quotes, and this value breaks it. Use a plain URL, with
      spaces percent-encoded.
  - {use: volume-never-shrinks, each: storage}
  - use: name-likely-too-long
    when: size(release + '-volume-resize-hook') > 63 && !cluster.atLeast('v1.7.2')
    let:
      - {name: longest, value: "63 - size('-volume-resize-hook')"}
      - name: why
        value: >-
          'The Job that grows the disk is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: unquoted, each: storageClass}
  - {use: needed, each: source}
  - {use: unquoted-within, each: [source.disk.name, source.image.name]}
  - id: disk-in-use
    title: Destroying {object} can lose data that a machine uses
    on: destroy
    require: size(machines) == 0
    message: >-
      A virtual machine lists this disk. The volume is deleted once the machine stops, and the machine cannot start
      without it. Detach the disk first, unless this apply destroys or changes the machine too.
    detail: "'It is attached to VMInstance ' + machines.join(', VMInstance ') + '.'"
  - id: copy-smaller-than-source
    title: "{object} is smaller than the disk that it copies"
    on: create
    let:
      - name: original
        value: cluster.app('VMDisk', spec.source.disk.name).storage
    require: "!isSet(spec.?source.?disk.?name) || quantity(spec.storage) >= quantity(original)"
    at: storage
    message: storage is less than that of the disk in source.disk, so the copy would never finish.
    detail: "'Set it to ' + string(original) + ' or more.'"
    refusedBy: the disk importer
  # Every tenant may read the claims of the images. On a file system a claim asks for some overhead on top of its size.
  - id: disk-smaller-than-image
    title: "{object} is smaller than its image"
    on: create
    let:
      - name: image
        value: cluster.within('cozy-public').optionalObject('v1', 'persistentvolumeclaims', 'vm-default-images-' + spec.source.image.name)
      - name: needed
        value: image.value().spec.resources.requests.storage
    require: >-
      !isSet(spec.?source.?image.?name) || !image.hasValue()
      || quantity(spec.storage) * (image.?spec.?volumeMode.orValue('') == 'Block' ? 1.0 : 1.1) >= quantity(needed)
    at: storage
    message: storage is less than that of the image in source.image, so the copy would never finish.
    detail: "'Set it to ' + string(needed) + ' or more.'"
    refusedBy: the disk importer
  # The chart of a machine reads this from the disk when it renders.
  - id: optical-not-applied
    title: Machines keep seeing {object} as before
    on: update
    each: optical
    require: self == oldSelf || size(machines) == 0
    message: >-
      A new value of optical reaches a machine only when that machine is next updated and restarted. Change something in
      its spec after this apply.
    detail: "'It is attached to VMInstance ' + machines.join(', VMInstance ') + '.'"
    notInPlace: A new `optical` reaches a machine only with that machine's next update and restart.
  # Only a cluster admin can see the claim.
  - id: volume-taken-over
    title: "{object} starts with the data of an earlier disk"
    on: create
    require: >-
      cluster.optionalObject('v1', 'persistentvolumeclaims', release).optMap(claim,
      isSet(claim.metadata.?ownerReferences)).orValue(true)
    subject: name
    message: >-
      A volume of this name exists and has no owner, so the disk takes it over as it is and ignores source. Choose another
      name, or delete that PersistentVolumeClaim.
    warn: true
    since: v1.7
  - {use: quota}
