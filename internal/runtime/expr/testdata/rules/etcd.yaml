Etcd:
  - {name: etcd}
  - {breaks: [fixed-name]}
  - {name: etcd, release: v1.5.4, spec: {backup: {enabled: true, s3AccessKey: a, s3SecretKey: b, endpointURL: "http://s3", destinationPath: "s3://b/p/"}}}
  - {name: etcd, release: v1.5.4, spec: {backup: {enabled: true, destinationPath: "s3://b//p"}}, breaks: [backup-destination-format, backup-fields-required]}
  - {name: etcd, spec: {size: 0}, breaks: [size-is-text, volume-empty]}
  - {name: etcd, spec: {size: 10G}, breaks: [size-unit-unknown]}
