# yaml-language-server: $schema=overrides.schema.json
kind: VMDisk
description: A disk for virtual machines, blank or filled from an image. A `cozystack_vminstance` attaches it by name.
fields:
  storage: Capacity of the disk. A larger value grows it, and a smaller one is ignored.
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
  - {use: volume-size, each: storage}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "63 - size('-volume-resize-hook')"}
      - name: why
        value: >-
          'The Job that grows the disk is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: unquoted, each: storageClass}
  - {use: needed, each: source}
  - {use: unquoted-within, each: [source.disk.name, source.image.name]}
