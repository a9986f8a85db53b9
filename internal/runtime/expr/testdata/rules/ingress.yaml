Ingress:
  - {name: ingress, spec: {cloudflareProxy: true}}
  - {spec: {cloudflareProxy: true, proxyProtocol: true}, breaks: [cloudflare-vs-proxy-protocol, fixed-name]}
  - {name: ingress, spec: {proxyProtocol: true, whitelist: [192.0.2.0/24]}}
  - {name: ingress, namespace: tenant-root, spec: {proxyProtocol: true}, breaks: [proxy-protocol-on-root]}
  - {name: ingress, spec: {whitelist: [office]}, breaks: [network-format]}
