{{- if not (lookup "example.org/v1" "Frame" "" "any").ready }}{{ fail "no frame" }}{{ end }}
{{- if eq (toString .Values.count) "0" }}{{ fail "count is zero" }}{{ end }}
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: engine
spec:
  values:
    host: {{ include "helpers.host" . }}
    count: {{ .Values.count | toJson }}
{{- range $name, $_ := .Values.parts }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: part-{{ $name }}
{{- end }}
