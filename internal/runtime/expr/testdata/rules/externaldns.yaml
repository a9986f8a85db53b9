ExternalDNS:
  - {spec: {provider: aws}}
  - {breaks: [provider-required]}
  - {old: {policy: sync}, spec: {policy: sync}}
  - {old: {}, spec: {policy: sync}, breaks: [policy-deletes-records]}
  - {spec: {provider: aws, azure: null}}
  - {spec: {provider: aws, aws: null}, breaks: [provider-settings-needed]}
