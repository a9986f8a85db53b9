FoundationDB:
  - {}
  - {spec: {cluster: {faultDomain: {key: "@zone"}}}, breaks: [fault-domain-key-unquoted]}
  - {old: {}, spec: {cluster: {version: 7.3.100}}}
  - {old: {}, spec: {cluster: {version: 7.1.67}, storage: {size: 1Gi}}, breaks: [version-downgrade, volume-shrinks]}
