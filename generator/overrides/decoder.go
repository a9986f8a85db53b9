package overrides

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// node is a YAML value that knows where it is. Its methods report what is
// wrong with it and go on, so that one run finds every mistake.
type node struct {
	yaml *yaml.Node
	Source
	place    string
	problems *problem.List
}

// keys says how to read each key that a mapping may have.
type keys map[string]func(node)

func (n node) fail(format string, args ...any) {
	n.problems.Addf(n.File, n.Line, n.place, format, args...)
}

func (n node) child(value *yaml.Node, line int, step string) node {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	n.yaml, n.Line, n.place = value, line, strings.TrimPrefix(n.place+step, ".")
	return n
}

// is reports whether the node is of the wanted kind. An empty value is of none,
// and is a mistake only in place of a scalar.
func (n node) is(want yaml.Kind, noun string) bool {
	empty := n.yaml.ShortTag() == "!!null"
	if n.yaml.Kind == want && !empty {
		return true
	}
	if !empty || want == yaml.ScalarNode {
		n.fail("must be %s", noun)
	}
	return false
}

// entries reads a mapping whose keys are the writer's.
func (n node) entries(read func(key string, value node)) {
	if !n.is(yaml.MappingNode, "a mapping") {
		return
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		key := pair[0]
		value := n.child(pair[1], key.Line, "."+key.Value)
		if first, seen := lines[key.Value]; seen {
			value.fail("duplicate key; the first is on line %d", first)
		} else if key.Kind != yaml.ScalarNode {
			value.fail("a key must be text")
		} else {
			lines[key.Value] = key.Line
			read(key.Value, value)
		}
	}
}

// object reads a mapping with fixed keys, and returns those that it has.
func (n node) object(known keys) (present []string) {
	n.entries(func(key string, value node) {
		read, ok := known[key]
		if !ok {
			value.fail("unknown key%s", naming.Hint(key, slices.Collect(maps.Keys(known))))
			return
		}
		present = append(present, key)
		read(value)
	})
	return present
}

// has reports whether the node is a mapping with the key.
func (n node) has(key string) bool {
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		if n.yaml.Kind == yaml.MappingNode && pair[0].Value == key {
			return true
		}
	}
	return false
}

func (n node) require(present []string, required ...string) {
	for _, key := range required {
		if !slices.Contains(present, key) {
			n.fail("needs the key %q", key)
		}
	}
}

func list(read func(item node)) func(node) {
	return func(n node) {
		if n.is(yaml.SequenceNode, "a list") {
			for index, item := range n.yaml.Content {
				read(n.child(item, item.Line, fmt.Sprintf("[%d]", index)))
			}
		}
	}
}

func text(target *string) func(node) {
	return func(n node) {
		noun := "text"
		if n.yaml.Style == yaml.FlowStyle {
			noun = "text: put quotes around text that starts with { or ["
		}
		if !n.is(yaml.ScalarNode, noun) {
			return
		}
		if *target = strings.TrimSpace(n.yaml.Value); *target == "" {
			n.fail("must not be empty")
		}
	}
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// title reads the heading of a diagnostic, which is one line.
func title(target *string) func(node) {
	return func(n node) {
		text(target)(n)
		*target = strings.Join(strings.Fields(*target), " ")
		for _, found := range placeholder.FindAllString(*target, -1) {
			if found != "{object}" {
				n.fail("%s would be printed as it is: the only placeholder in a title is {object}", found)
			}
		}
	}
}

// regularExpression returns nil if the node does not hold a valid one.
func (n node) regularExpression() *regexp.Regexp {
	var source string
	text(&source)(n)
	pattern, err := regexp.Compile(source)
	if err != nil {
		n.fail("%v", err)
	}
	return pattern
}

func oneOf(target *string, allowed ...string) func(node) {
	return func(n node) {
		if text(target)(n); *target != "" && !slices.Contains(allowed, *target) {
			n.fail("must be one of %s", strings.Join(allowed, ", "))
		}
	}
}

func name(target *string) func(node) {
	return func(n node) {
		if text(target)(n); *target != "" {
			n.checkName(*target)
		}
	}
}

func (n node) checkName(name string) {
	if !naming.Valid(name) {
		n.fail("%q is no Terraform name: use lower-case letters, digits and underscores, and no digit first", name)
	}
}

func boolean(target *bool) func(node) {
	return func(n node) {
		if n.yaml.Kind != yaml.ScalarNode || n.yaml.ShortTag() == "!!null" || n.yaml.Decode(target) != nil {
			n.fail("must be true or false")
		}
	}
}

func flag(target **bool) func(node) {
	return func(n node) {
		*target = new(bool)
		boolean(*target)(n)
	}
}

func path(target *spec.Path) func(node) {
	return func(n node) {
		var written string
		if text(&written)(n); written != "" {
			*target, _ = n.parsePath(written)
		}
	}
}

func (n node) parsePath(written string) (spec.Path, bool) {
	parsed, err := ParsePath(written)
	if err != nil {
		n.fail("%q is no path: %v", written, err)
	}
	return parsed, err == nil
}

func jsonText(target *string) func(node) {
	return func(n node) {
		var value spec.Value
		if err := n.yaml.Decode(&value); err != nil {
			n.fail("%v", err)
			return
		}
		encoded, err := json.Marshal(value)
		if err != nil || value == nil {
			n.fail("must be a JSON value other than null")
			return
		}
		*target = string(encoded)
	}
}
