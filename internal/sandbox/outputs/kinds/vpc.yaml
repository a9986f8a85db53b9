kind: VirtualPrivateCloud
objects:
  - configMap: "{{.Release}}-subnets"
    readableBy: view
    entries:
      - each: subnets
        data:
          "{{or .Key .Item.name}}.ID": >-
            subnet-{{print .Namespace "/vpc-" (print .Namespace "/" .Release | hash 6) "/" (or .Key .Item.name) | hash 8}}
          "{{or .Key .Item.name}}.CIDR": '{{or .Item.cidr ""}}'
