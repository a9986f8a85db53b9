{{- define "helpers.host" }}{{ .Values._namespace.host }}{{ end }}
