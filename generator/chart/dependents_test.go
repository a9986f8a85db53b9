package chart

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
)

func TestDependents(t *testing.T) {
	named := func(name string) string { return "kind: Secret\nmetadata:\n  name: " + name + "\n" }
	for template, want := range map[string]string{
		named("{{ .Release.Name }}-auth"):                                                        "Secret a-{name}-auth",
		named(`"{{- $.Release.Name -}}-{{ kebabcase $user }}{{ $i }}-login" # Why.`):             "Secret a-{name}-*-login",
		named(`{{ printf "%s-%s-keys" .Release.Name $user | quote }}`):                           "Secret a-{name}-*-keys",
		named(`{{ include "a.fullname" . }}`):                                                    "Secret a-{name}",
		named("kubeconfig-{{ .Release.Namespace }}"):                                             "Secret kubeconfig-{namespace}",
		named("{{ $name }}"):                                                                     "",
		strings.ReplaceAll(named("a"), "\n", "\r\n"):                                             "Secret a",
		named("b") + "---\n" + named("a") + "---\n" + named("b"):                                 "Secret a, Secret b",
		"metadata:\n  labels:\n    name: other\n{{- if .x }}\n\n  name: a\nkind: Service\n":      "Service a",
		"kind: Role\nmetadata:\n  name: a\nsubjects:\n- kind: Secret\n  name: b\n":               "",
		"kind: Secret\nmetadata:\n  generateName: a\nstringData:\n  name: b\n":                   "",
		"kind: ServiceAccount\nmetadata:\n  name: a\n---\nkind: Service\nmetadata:\n  name: b\n": "Service b",
	} {
		var d definition
		d.Spec.Release.Prefix = "a-"
		var got []string
		for _, dependent := range d.dependents([]guard.Template{{Text: template}}, nil) {
			got = append(got, dependent.Kind+" "+dependent.Name)
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("got %q, want %q, from:\n%s", got, want, template)
		}
	}
}

func TestDependentsThatADefinitionLists(t *testing.T) {
	definitions, err := parseDefinitions("a.yaml", []byte(`{kind: ApplicationDefinition, spec: {
		secrets: {include: [{matchLabels: {a: b}}, {resourceNames: ["kubeconfig-{{ .namespace }}"]}]},
		services: {include: [{resourceNames: ["rfs-a-{{ .name }}"]}]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(definitions[0].dependents(nil, nil)), "[{Secret kubeconfig-{namespace} true} {Service rfs-a-{name} true}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnInnerReleaseHasAnotherName(t *testing.T) {
	inner := []guard.Template{{Text: "kind: Secret\nmetadata:\n  name: {{ .Release.Name }}-login"}}
	if got := (definition{}).dependents(nil, inner); len(got) != 1 || got[0].Name != "*-login" {
		t.Errorf("got %v", got)
	}
}
