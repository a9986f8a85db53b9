Ingress:
  - {name: ingress, spec: {cloudflareProxy: true}}
  - {spec: {cloudflareProxy: true, proxyProtocol: true}, breaks: [cloudflare-vs-proxy-protocol, fixed-name]}
