kind: ExternalDNS
inner: true
