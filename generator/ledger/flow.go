package ledger

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// mapping is a one-line YAML mapping. A YAML encoder would fold long lines and
// respell numbers.
type mapping []string

// literal adds a key with a value that is already YAML, unless it is empty.
func (m *mapping) literal(key, value string) {
	if value != "" {
		*m = append(*m, key+": "+value)
	}
}

func (m *mapping) text(key, value string) {
	if value != "" {
		m.literal(key, scalar(value))
	}
}

func (m *mapping) flag(key string, set bool) {
	if set {
		m.literal(key, "true")
	}
}

func (m mapping) String() string { return "{" + strings.Join(m, ", ") + "}" }

var (
	plainScalar  = regexp.MustCompile(`^(\.\.)?[A-Za-z]([A-Za-z0-9_.*~/+ -]*[A-Za-z0-9_.*-])?$`)
	reservedWord = regexp.MustCompile(`^(?i:true|false|null|y|n|yes|no|on|off)$`)
)

func scalar(text string) string {
	if plainScalar.MatchString(text) && !reservedWord.MatchString(text) {
		return text
	}
	return strconv.Quote(text) // YAML knows all of Go's escapes.
}

func sequence(items []string, write func(string) string) string {
	if items == nil {
		return ""
	}
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// flowJSON writes JSON text as YAML. Text that is no JSON gives "".
func flowJSON(text string) string {
	value, err := spec.Decode([]byte(text))
	if err != nil {
		return ""
	}
	return flow(value)
}

// longestKey is how long a YAML key can be without a "?" before it.
const longestKey = 1000

func flow(value spec.Value) string {
	switch value := value.(type) {
	case string:
		return scalar(value)
	case spec.List:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = flow(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case spec.Object:
		var m mapping
		for _, key := range slices.Sorted(maps.Keys(value)) {
			written := scalar(key)
			if len(written) > longestKey {
				written = "? " + written
			}
			m.literal(written, flow(value[key]))
		}
		return m.String()
	}
	return spec.Encode(value)
}

// jsonText is the inverse of flowJSON. It keeps the digits of numbers.
func jsonText(node *yaml.Node) (string, error) {
	if node.IsZero() {
		return "", nil
	}
	value, err := jsonValue(node)
	return spec.Encode(value), err
}

func jsonValue(node *yaml.Node) (spec.Value, error) {
	children := make(spec.List, len(node.Content))
	for i, child := range node.Content {
		var err error
		if children[i], err = jsonValue(child); err != nil {
			return nil, err
		}
	}
	switch {
	case node.Kind == yaml.SequenceNode:
		return children, nil
	case node.Kind == yaml.MappingNode:
		object := spec.Object{}
		for i := 0; i < len(children); i += 2 {
			object[node.Content[i].Value] = children[i+1]
		}
		return object, nil
	case node.Kind != yaml.ScalarNode:
		return nil, fmt.Errorf("*%s is an alias, which JSON does not have", node.Value)
	case node.Style == 0 && json.Valid([]byte(node.Value)):
		return spec.Decode([]byte(node.Value))
	}
	return node.Value, nil
}
