kind: VPN
workloads: true
objects:
  - secret: "{{.Release}}-urls"
    exposed: true
    entries:
      - each: users
        data:
          "{{.Key}}": 'ss://{{print "chacha20-ietf-poly1305:" .UserPassword | base64url}}@{{.PublicHost}}:40000/?outline=1#{{.Release}}'
  - service: "{{.Release}}-vpn"
    ports: "accessport-tcp:40000 accessport-udp:40000/UDP"
    loadBalancer: not .Spec.externalIPs
    externalIPs: externalIPs
