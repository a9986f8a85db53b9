package chart

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// CRDFiles matches the names of Cozystack's own CRDs, in any folder of a tree.
const CRDFiles = "*cozystack.io_*.yaml"

// hugeTree is the most values that a top-level field of an ordinary kind may
// count, with itself. A larger tree, such as a pod's template, is kept as JSON.
const hugeTree = 100

// crd is the part of a CustomResourceDefinition that describes a kind.
type crd struct {
	Kind string
	Spec struct {
		Group, Scope string
		Names        struct{ Kind, Plural, Singular string }
		Versions     []crdVersion
	}
}

type crdVersion struct {
	Name    string
	Storage bool
	Schema  struct{ OpenAPIV3Schema json.RawMessage }
}

// ReadCRDs returns the ordinary kinds of a tree, by [Key]. A tree may have none.
// The error lists every problem.
func ReadCRDs(dir string) ([]Chart, error) {
	t := &tree{dir: dir, files: os.DirFS(dir)}
	var objects []Chart
	err := fs.WalkDir(t.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if matches, _ := path.Match(CRDFiles, entry.Name()); !matches || entry.IsDir() {
			return nil
		}
		c := Chart{File: t.osPath(name)}
		text, err := t.read(name)
		if err == nil {
			err = c.setCRD(text)
		}
		t.problems.Merge(c.File, err)
		objects = append(objects, c)
		return nil
	})
	t.problems.Merge(dir, err)
	if err := t.problems.Err(); err != nil {
		return nil, err
	}
	slices.SortFunc(objects, func(a, b Chart) int { return cmp.Compare(a.Key(), b.Key()) })
	// A chart may carry a copy of a CRD. The ledger refuses one that differs.
	return slices.CompactFunc(objects, func(a, b Chart) bool { return a.API == b.API && a.Digest == b.Digest }), nil
}

var crdHeader = regexp.MustCompile(`(?m)^\x{FEFF}?kind: +CustomResourceDefinition\b`)

func (c *Chart) setCRD(text []byte) error {
	// The decoder would pass over all but the first.
	if count := len(crdHeader.FindAll(text, -1)); count > 1 {
		return fmt.Errorf("the file holds %d CustomResourceDefinitions: give each a file of its own", count)
	}
	var definition crd
	if err := yaml.Unmarshal(plainText(text), &definition); err != nil {
		return problem.FromYAML(cmp.Or(errors.Unwrap(err), err))
	}
	if definition.Kind != "CustomResourceDefinition" {
		return errors.New("the file is named like a CustomResourceDefinition, and holds none")
	}
	s := definition.Spec
	stored := slices.IndexFunc(s.Versions, func(v crdVersion) bool { return v.Storage && v.Schema.OpenAPIV3Schema != nil })
	if stored < 0 {
		return problem.Problem{Place: "spec.versions", Message: "no version has storage: true and a schema"}
	}
	c.Kind, c.Plural, c.Singular = s.Names.Kind, s.Names.Plural, cmp.Or(s.Names.Singular, strings.ToLower(s.Names.Kind))
	c.API = API{Group: s.Group, Version: s.Versions[stored].Name, ClusterScoped: s.Scope == "Cluster"}
	schema, err := decode(s.Versions[stored].Schema.OpenAPIV3Schema)
	if err != nil {
		return err
	}
	return c.setObjectSchema(schema, nil)
}

// envelope are the keys of an object that are not its kind's own.
var envelope = []string{"apiVersion", "kind", "metadata", "status"}

// setObjectSchema is [Chart.SetSchema] for the schema of a whole object, whose
// references may lead into components.
func (c *Chart) setObjectSchema(whole spec.Value, components spec.Object) error {
	if err := c.CheckNames(); err != nil {
		return err
	}
	found, _ := spec.Path{"properties"}.Get(whole)
	properties, _ := found.(spec.Object)
	schema, hasSpec := properties["spec"].(spec.Object)
	if c.Inline = !hasSpec; c.Inline {
		for _, key := range envelope {
			delete(properties, key)
		}
		schema = spec.Object{"type": "object", "properties": cmp.Or[spec.Value](found, spec.Object{})}
	}
	if components != nil {
		schema["components"] = components
	}
	if err := c.SetSchema([]byte(spec.Encode(schema))); err != nil {
		return err
	}
	for _, field := range c.Root.Properties {
		if field.size() > hugeTree {
			*field = Node{Facts: Facts{Reason: ReasonHuge, Required: field.Required}}
		}
	}
	return nil
}

// size counts the node and all below it.
func (n *Node) size() int {
	if n == nil {
		return 0
	}
	size := 1 + n.Elem.size()
	for _, property := range n.Properties {
		size += property.size()
	}
	return size
}
