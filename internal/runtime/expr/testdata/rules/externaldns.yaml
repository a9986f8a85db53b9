ExternalDNS:
  - {spec: {provider: aws}}
  - {breaks: [provider-required]}
  - {old: {policy: sync}, spec: {policy: sync}}
  - {old: {}, spec: {policy: sync}, breaks: [policy-deletes-records]}
  - {spec: {provider: aws, azure: null}}
  - {spec: {provider: aws, aws: null}, breaks: [provider-settings-needed]}
  - {spec: {provider: cloudflare, cloudflare: {apiToken: canary, proxied: true}}, breaks: [proxied-ignored]}
  - {spec: {provider: cloudflare, cloudflare: {proxied: true}, extraArgs: [--cloudflare-proxied]}}
  - {spec: {provider: aws, aws: {zoneType: private}}, breaks: [zone-type-ignored]}
  - {spec: {provider: aws, aws: {zoneType: private}, extraArgs: [--aws-zone-type=private]}}
  - {spec: {provider: azure, azure: {aadClientSecret: canary}}, breaks: [credentials-ignored]}
  - {spec: {provider: google, google: {serviceAccountKey: canary}}, breaks: [credentials-ignored]}
  - {spec: {provider: exoscale, exoscale: {apiKey: canary}}, breaks: [exoscale-keys-ignored]}
  - {spec: {provider: exoscale, extraArgs: [--exoscale-apikey=canary, --exoscale-apisecret=canary]}}
  - spec: {provider: aws, policy: sync, domainFilters: [example.org]}
    apps: &second {ExternalDNS: [{metadata: {name: second}, spec: {provider: aws, annotationPrefix: b/, domainFilters: [a.example.org]}}]}
    breaks: [deletes-records-of-others]
    says: ExternalDNS second
  - {spec: {provider: aws, policy: sync, domainFilters: [ample.org]}, apps: *second}
  - {spec: {provider: aws, domainFilters: [example.org]}, apps: *second}
