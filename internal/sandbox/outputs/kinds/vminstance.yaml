kind: VMInstance
workloads: true
workloadsHangWhen: eq (print .Spec.runStrategy) "Halted"
invalid:
  when: >-
    and .Spec.external (eq (print .Spec.externalMethod) "PortList") (not .Spec.externalPorts)
    (not (.AtLeast "v1.6.6" "v1.7.2"))
  message: 'Service "{{.Release}}" is invalid: spec.ports: Required value'
objects:
  - {machine: "{{.Release}}", when: ne (print .Spec.runStrategy) "Halted"}
  - {secret: "{{.Release}}-cloud-init", when: .Spec.cloudInit, data: {userdata: "{{.Spec.cloudInit}}"}}
  - secret: "{{.Release}}-ssh-keys"
    when: .Spec.sshKeys
    entries:
      - {each: sshKeys, data: {"key{{.Index}}": "{{.Item}}"}}
  - service: "{{.Release}}"
    ports: >-
      {{if and .Spec.external .Spec.externalPorts}}{{range .Spec.externalPorts}}port-{{.}}:{{printf "%.0f" .}} {{end}}
      {{- else}}:65535{{end}}
    loadBalancer: .Spec.external
    headless: true
