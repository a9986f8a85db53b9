{{- if eq (toString .Values.count) "3" }}{{ fail (print "three are too many for " .Values.host) }}{{ end }}
