package catalog

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Every fixture is an application of this name, in this namespace.
const (
	appName   = "demo"
	namespace = "tenant-acme"
)

// fixture is an application with the objects around it. Each kind has a file of
// them in testdata/outputs. Every secret value holds the word "hush".
type fixture struct {
	Kind, About string
	// Releases are those that the fixture is for. Without any, it is for all that have the kind.
	Releases []string
	// Version is what the cluster's signs show. Without it the cluster shows none.
	Version string
	// Spec is as stored. The tests add the defaults.
	Spec, Status spec.Object
	// Secrets are those that a tenant can read, decoded.
	Secrets map[string]map[string]string
	// Labels are those that the chart gives to Secrets, where a definition selects by them.
	Labels map[string]map[string]string
	// Services are by name, and Objects by apiVersion/plural/name. Any other object is forbidden.
	Services, Objects map[string]spec.Object
	// Want has the outputs that have a value. The others are null.
	Want spec.Object
	// Pending are the outputs that are not there yet.
	Pending []string
}

func fixtures(t *testing.T) []fixture {
	t.Helper()
	files, err := filepath.Glob("testdata/outputs/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatalf("there are no fixtures: %v", err)
	}
	var all []fixture
	for _, file := range files {
		text, err := yaml.YAMLToJSONStrict(read(t, file))
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		decoder.DisallowUnknownFields()
		var ofKind []fixture
		if err := decoder.Decode(&ofKind); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		all = append(all, ofKind...)
	}
	return all
}

// evaluate computes an output for a live spec, and names the Secrets that it read.
func (f fixture) evaluate(k *codec.Kind, output kind.Output, live spec.Object) (spec.Value, []string, error) {
	cluster := &fakeCluster{fixture: f}
	value, err := expr.NewOutput(output).Eval(expr.Input{
		Name: appName, Namespace: namespace, Prefix: k.Prefix, Release: k.Prefix + appName,
		ClusterDomain: "cozy.local", Spec: live, Status: f.Status, Cluster: cluster, Lister: cluster,
		Version: func() (string, error) { return f.Version, nil },
	})
	return value, cluster.secretsRead, err
}

type fakeCluster struct {
	fixture
	secretsRead []string
}

func (c *fakeCluster) Secret(name string) (map[string]string, error) {
	c.secretsRead = append(c.secretsRead, name)
	if data, ok := c.Secrets[name]; ok {
		return data, nil
	}
	return nil, fmt.Errorf("secret %s: %w", name, expr.ErrMissingOrForbidden)
}

func (c *fakeCluster) Object(apiVersion, plural, name string) (spec.Object, error) {
	if apiVersion == "v1" && plural == "services" {
		if service, ok := c.Services[name]; ok {
			return spec.Path{"metadata", "name"}.Set(service, name), nil
		}
		return nil, fmt.Errorf("service %s: %w", name, expr.ErrMissingOrForbidden)
	}
	if object, ok := c.Objects[apiVersion+"/"+plural+"/"+name]; ok {
		return object, nil
	}
	return nil, fmt.Errorf("%s %s: %w", plural, name, expr.ErrMissingOrForbidden)
}

func (*fakeCluster) App(kind, name string) (spec.Object, error) {
	return nil, fmt.Errorf("%s %s: %w", kind, name, expr.ErrMissingOrForbidden)
}

func (*fakeCluster) Apps(string) (spec.List, error) { return nil, nil }

func (c *fakeCluster) List(apiVersion, plural string) (objects spec.List, _ error) {
	for _, key := range slices.Sorted(maps.Keys(c.Objects)) {
		if strings.HasPrefix(key, apiVersion+"/"+plural+"/") {
			objects = append(objects, c.Objects[key])
		}
	}
	return objects, nil
}

// Within finds nothing in other namespaces. Objects that have no namespace are among the fixture's own.
func (c *fakeCluster) Within(namespace string) expr.Cluster {
	if namespace == "" {
		return c
	}
	return &fakeCluster{}
}

func outputNamed(t *testing.T, k *codec.Kind, name string) kind.Output {
	t.Helper()
	index := slices.IndexFunc(k.Outputs, func(output kind.Output) bool { return output.Name == name })
	if index < 0 {
		t.Fatalf("%s has no output %s", k.Name, name)
	}
	return k.Outputs[index]
}
