package chart

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// definition is the part of an ApplicationDefinition that names a kind and
// leads to its chart.
type definition struct {
	Kind     string
	Metadata struct{ Name string }
	Spec     struct {
		Application struct {
			Kind, Plural, Singular string
			Schema                 string `yaml:"openAPISchema"`
		}
		Release struct {
			Prefix   string
			Chart    struct{ Name string }
			ChartRef struct{ Name string } `yaml:"chartRef"`
		}
		Dashboard         struct{ Singular string }
		Secrets, Services selection
	}

	file string
	line int
}

// definitionKind finds the line that makes an object a definition, in YAML or JSON.
var definitionKind = regexp.MustCompile(`(?m)(^\x{FEFF}?|[{,]\s*)"?kind"?:\s*["']?(Application|CozystackResource)Definition\b`)

// parseDefinitions reads every definition in a YAML stream, and skips other objects.
func parseDefinitions(file string, text []byte) ([]definition, error) {
	var definitions []definition
	var problems problem.List
	decoder := yaml.NewDecoder(bytes.NewReader(plainText(text)))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			if !errors.Is(err, io.EOF) {
				problems.Merge(file, problem.FromYAML(err))
			}
			break
		}
		var header struct{ Kind string }
		err := document.Decode(&header)
		if header.Kind == "ApplicationDefinition" || header.Kind == "CozystackResourceDefinition" {
			d := definition{file: file, line: document.Content[0].Line}
			if err = document.Decode(&d); err == nil {
				definitions = append(definitions, d)
			}
		}
		problems.Merge(file, problem.FromYAML(err))
	}
	if len(definitions)+len(problems) == 0 {
		problems.Addf(file, 0, "", "the file holds no ApplicationDefinition")
	}
	return definitions, problems.Err()
}

func (d definition) chart() Chart {
	application := d.Spec.Application
	return Chart{
		Kind:     application.Kind,
		Plural:   application.Plural,
		Singular: cmp.Or(application.Singular, strings.ToLower(application.Kind)),
		Prefix:   d.Spec.Release.Prefix,
	}
}

var (
	kindName     = regexp.MustCompile(`^[A-Z][A-Za-z0-9]{0,62}$`)
	resourceName = regexp.MustCompile(`^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$`)
	groupName    = regexp.MustCompile(`^[a-z]([a-z0-9.-]{0,61}[a-z0-9])?$`)
	prefixName   = regexp.MustCompile(`^[a-z0-9.-]{0,63}$`)
)

// CheckNames refuses names that Kubernetes would not serve.
func (c *Chart) CheckNames() error {
	var problems problem.List
	check := func(place, name string, form *regexp.Regexp, want string) {
		if !form.MatchString(name) {
			problems.Addf("", 0, place, "%q must be %s, at most 63", name, want)
		}
	}
	names := "spec.application."
	if c.API != (API{}) {
		names = "spec.names."
	}
	check(names+"kind", c.Kind, kindName, "a capital and then letters and digits")
	check(names+"plural", c.Plural, resourceName, "lower-case letters, digits and inner dashes")
	check(names+"singular", c.Singular, resourceName, "lower-case letters, digits and inner dashes")
	check("spec.release.prefix", c.Prefix, prefixName, "lower-case letters, digits, dots and dashes")
	if c.API != (API{}) {
		check("spec.group", c.Group, groupName, "lower-case letters, digits and inner dots and dashes")
		check("spec.versions", c.Version, resourceName, "lower-case letters, digits and inner dashes")
	}
	return problems.Err()
}
