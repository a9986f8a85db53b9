package ledger

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// line is one item of a file's fields.
type line struct {
	Path, Type, In              string
	Why                         chart.Reason
	Accepts                     []string
	Nullable, Open, Closed      bool
	Required, Always, Immutable bool
	Retired, Deprecated, Secret bool
	Default                     yaml.Node
	Enum                        []yaml.Node
	Pattern, Description        string
	Min, Max, Above, Below      json.Number
	MinSize                     json.Number `yaml:"minSize"`
	MaxSize                     json.Number `yaml:"maxSize"`
}

var decimal = regexp.MustCompile(`^(-?(0|[1-9][0-9]*)(\.[0-9]+)?)?$`)

func (l *line) facts() (chart.Facts, error) {
	facts := chart.Facts{
		Reason: l.Why, Accepts: l.Accepts, Nullable: l.Nullable, Open: l.Open, Closed: l.Closed,
		Required: l.Required, Immutable: l.Immutable, Deprecated: l.Deprecated, Secret: l.Secret, Pattern: l.Pattern, Description: l.Description,
		Minimum: cmp.Or(l.Above, l.Min), ExclusiveMinimum: l.Above != "",
		Maximum: cmp.Or(l.Below, l.Max), ExclusiveMaximum: l.Below != "",
		MinSize: l.MinSize, MaxSize: l.MaxSize,
	}
	var known bool
	if facts.Type, known = chart.TypeNamed(l.Type); !known {
		return facts, fmt.Errorf("unknown type %q", l.Type)
	}
	if isJSON := facts.Type == spec.TypeJSON; isJSON && l.Why.Explain() == "" || !isJSON && l.Why != "" {
		return facts, fmt.Errorf("type %s does not go with why: %q", l.Type, l.Why)
	}
	if facts.Type == spec.TypeQuantity {
		facts.Pattern = chart.QuantityPattern
	} else if _, err := regexp.Compile(l.Pattern); err != nil {
		return facts, err
	}
	for _, bound := range []json.Number{facts.Minimum, facts.Maximum, facts.MinSize, facts.MaxSize} {
		if !decimal.MatchString(bound.String()) {
			return facts, fmt.Errorf("the bound %q is no decimal number", bound)
		}
	}
	for _, node := range l.Enum {
		value, err := jsonText(&node)
		if err != nil {
			return facts, err
		}
		facts.Enum = append(facts.Enum, value)
	}
	var err error
	facts.Default, err = jsonText(&l.Default)
	return facts, err
}

// fieldTree builds a kind's fields from its lines, parents first.
type fieldTree struct {
	ledger *Ledger
	kind   *Kind
	// fields are by path, and lines say where each was first named.
	fields map[string]*Field
	lines  map[*Field]int
}

// lastStep splits a path into its parent, its last key or *, and a shape's number.
var lastStep = regexp.MustCompile(`^(?:((?:[^"]|"(?:[^"\\]|\\.)*")+)\.)?([^."~]+|"(?:[^"\\]|\\.)*")(?:~[0-9]+)?$`)

func (t *fieldTree) add(l *line, number int) error {
	facts, err := l.facts()
	if err != nil {
		return err
	}
	field, parentReleases, err := t.place(l.Path)
	if err != nil {
		return err
	}
	if _, seen := t.lines[field]; !seen {
		t.lines[field] = number
		field.Type, field.Reason, field.Immutable, field.MayRequire = facts.Type, facts.Reason, facts.Immutable, l.Always
	}
	if chart.Shape(field.Type, "") != chart.Shape(facts.Type, "") {
		return fmt.Errorf("type %s is another shape than on line %d", l.Type, t.lines[field])
	}
	if l.Retired {
		field.Secret = l.Secret
		return nil
	}
	releases, err := parseSpan(l.In, parentReleases)
	for _, release := range releases {
		if _, repeated := field.In(release); repeated {
			return fmt.Errorf("release %s is described twice", release)
		}
		field.History = append(field.History, Entry{release, facts})
	}
	t.ledger.settleField(field)
	return err
}

// place returns the field at a path, which it adds if need be, and the releases of its parent.
func (t *fieldTree) place(path string) (*Field, []string, error) {
	if path == rootPath {
		t.kind.Root = cmp.Or(t.kind.Root, &Field{})
		t.fields[""] = t.kind.Root
		return t.kind.Root, t.kind.Releases(), nil
	}
	match := lastStep.FindStringSubmatch(path)
	if match == nil {
		return nil, nil, errors.New("malformed path")
	}
	parentPath, step := match[1], match[2]
	parent := t.fields[parentPath]
	switch {
	case parent == nil:
		return nil, nil, errors.New("no line above describes its parent")
	case t.fields[path] != nil:
	case hasElements(parent) && path == chart.ElemPath(parentPath):
		parent.Elem = &Field{}
		t.fields[path] = parent.Elem
	default:
		field := &Field{Key: step}
		if key, err := strconv.Unquote(step); err == nil {
			field.Key = key
		}
		if parent.Type != spec.TypeObject || path != shapePath(parentPath, field.Key, len(parent.shapesOf(field.Key))+1) {
			return nil, nil, fmt.Errorf("its parent, of type %s, has no place for it", chart.TypeName(parent.Type))
		}
		parent.Fields = append(parent.Fields, field)
		t.fields[path] = field
	}
	return t.fields[path], parent.Releases(), nil
}

func hasElements(f *Field) bool { return f.Type == spec.TypeMap || f.Type == spec.TypeList }

func (f *Field) shapesOf(key string) []*Field {
	var shapes []*Field
	for _, child := range f.Fields {
		if child.Key == key {
			shapes = append(shapes, child)
		}
	}
	return shapes
}

// check finds what no single line shows.
func (t *fieldTree) check() (problems problem.List) {
	root := t.kind.Root
	if root.Type != spec.TypeObject || len(root.History) != len(t.kind.Sources) {
		problems.Addf("", t.lines[root], rootPath, "the root must be an object in every release of the kind")
	}
	for path, field := range t.fields {
		if hasElements(field) && (field.Elem == nil || len(field.Elem.History) != len(field.History)) {
			problems.Addf("", t.lines[field], path, "its elements must be described for each of its releases")
		}
		for i, child := range field.Fields {
			if slices.ContainsFunc(field.Fields[:i], child.clashes) {
				problems.Addf("", t.lines[child], path, "two shapes of %q are alike, or share a release", child.Key)
			}
		}
	}
	t.ledger.settleField(root)
	return problems
}

func (f *Field) clashes(other *Field) bool {
	return f.Key == other.Key && (f.Shape() == other.Shape() || slices.ContainsFunc(f.History, func(e Entry) bool {
		_, shared := other.In(e.Release)
		return shared
	}))
}
