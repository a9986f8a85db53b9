TCPBalancer:
  - {spec: {whitelistHTTP: true, whitelist: [10.0.0.1/8, 192.0.2.1, "2001:db8::/48"]}}
  - {spec: {whitelistHTTP: true}, breaks: [whitelist-required]}
  - {spec: {whitelistHTTP: true}, release: v1.7, breaks: [whitelist-required]}
  - {spec: {whitelist: [10.0.0.0/8]}, breaks: [whitelist-ignored]}
  - {spec: {whitelistHTTP: true, whitelist: [10.0.0.0/33]}, breaks: [network-format]}
  - {spec: {httpAndHttps: {endpoints: [192.0.2.1, "2001:db8::1", web.example.org], targetPorts: {http: 0}}}}
  - {spec: {httpAndHttps: {endpoints: ["192.0.2.1:8080"]}}, breaks: [endpoint-has-port]}
  - {spec: {httpAndHttps: {endpoints: ["http://192.0.2.1"]}}, breaks: [endpoint-has-port]}
  - {spec: {httpAndHttps: {targetPorts: {http: 70000}}}, breaks: [target-port-range]}
