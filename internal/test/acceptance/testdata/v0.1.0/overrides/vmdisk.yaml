kind: VMDisk
fields:
  source.upload: {marker: true, reason: Only its presence counts.}
