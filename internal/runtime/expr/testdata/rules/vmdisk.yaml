VMDisk:
  - {spec: {source: {http: {url: "https://example.org/a?b=*#c"}}}}
  - {spec: {source: {upload: {}, image: {name: a}}}, breaks: [source-at-most-one]}
  - {spec: {source: {disk: {name: ""}}}, breaks: [source-value-required]}
  - {spec: {source: {http: {url: "@canary"}}}, breaks: [url-unquoted]}
  - {old: {}, spec: {storage: 6Gi}}
  - {old: {}, spec: {storage: 4Gi}, breaks: [volume-shrinks]}
  - {name: a23456789012345678901234567890123456}
  - {name: a234567890123456789012345678901234567, breaks: [name-likely-too-long], says: at most 36}
