// Package chart reads a Cozystack tree: the definitions that name its kinds,
// and each kind's values.schema.json, reduced to a tree of typed fields.
//
// A schema goes through four steps. It is decoded within limits, cleared of
// what the compiler must not see, compiled, and outlined: references and
// branches are merged into one description of each value, which is never
// stricter than the schema.
package chart

import (
	"encoding/json"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Chart is one kind in one release.
type Chart struct {
	Kind, Plural, Singular string
	// Prefix goes before an object's name to make the Helm release's.
	Prefix string
	// API is zero for an application.
	API
	// Schema is the chart's values.schema.json, compact and with sorted keys.
	Schema json.RawMessage
	// Root is Schema as a tree of fields. It is always an object.
	Root *Node
	// Digest identifies the source, whatever its layout or line endings.
	Digest string
	// Guards are where the templates refuse values. They are nil, and not just
	// empty, for a chart that came without templates.
	Guards []guard.Guard
	// Dependents are the Secrets and Services of an application. Like Guards, they are known only from templates.
	Dependents []Dependent
	// File is where Schema was read. A rebuilt chart has none.
	File string
}

// API says where an ordinary kind, one that is no application, is served.
type API struct {
	Group, Version string
	ClusterScoped  bool `yaml:"clusterScoped"`
	// Inline marks a kind with no spec, whose fields stand beside its metadata.
	Inline bool
	// Aggregated marks a kind that has no CRD: only a running server describes it.
	Aggregated bool
}

// Key names a kind among all groups: Redis, or Plan.backups.cozystack.io.
func Key(group, kind string) string {
	if group == "" {
		return kind
	}
	return kind + "." + group
}

// Key returns the chart's [Key].
func (c *Chart) Key() string { return Key(c.Group, c.Kind) }

// Node is a field, a map's entry or a list's item.
type Node struct {
	Facts
	// Properties are an object's fields, by JSON key.
	Properties map[string]*Node
	// Elem describes a map's entries or a list's items.
	Elem *Node
}

// Facts are what one release says of one value, its children aside.
type Facts struct {
	Type spec.Type
	// Reason says why Type is JSON, and is empty otherwise.
	Reason Reason
	// Accepts lists the JSON Schema types that a JSON value may have. Nil means any.
	Accepts []string

	// Required says that the parent lists the key. It may still have a Default.
	Required  bool
	Nullable  bool
	Immutable bool
	// Deprecated says that the schema, or its description, marks the value so.
	Deprecated bool
	// Secret says that the schema has `format: password` or `writeOnly: true`.
	Secret bool
	// Open and Closed say that an object expressly takes, or refuses, other keys.
	Open, Closed bool
	// Default is JSON text, or empty.
	Default string

	// Enum holds JSON text.
	Enum []string
	// Pattern is an RE2 expression. A quantity has [QuantityPattern].
	Pattern                            string
	Minimum, Maximum                   json.Number
	ExclusiveMinimum, ExclusiveMaximum bool
	// MinSize and MaxSize count a string's characters, a list's items or a map's entries.
	MinSize, MaxSize json.Number

	// Description is the schema's own prose. The ledger keeps it only on request.
	Description string
}

// QuantityPattern makes an int-or-string a Kubernetes quantity.
const QuantityPattern = `^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`

// Reason says why a value cannot be typed.
type Reason string

// The reasons.
const (
	// ReasonBare is an object with no properties that is not marked as
	// free-form either. Overrides may call it a marker.
	ReasonBare      Reason = "bare"
	ReasonFreeForm  Reason = "free-form"
	ReasonUntyped   Reason = "untyped"
	ReasonMixed     Reason = "mixed"
	ReasonTuple     Reason = "tuple"
	ReasonRecursive Reason = "recursive"
	ReasonRemote    Reason = "remote"
	ReasonForbidden Reason = "forbidden"
	ReasonHuge      Reason = "huge"
)

var explanations = map[Reason]string{
	ReasonBare:      "it is an object with no declared properties",
	ReasonFreeForm:  "it is a free-form object",
	ReasonUntyped:   "the schema gives it no type",
	ReasonMixed:     "it takes values of several types",
	ReasonTuple:     "its items differ by position",
	ReasonRecursive: "its schema is recursive",
	ReasonRemote:    "its schema is in another document, which is never fetched",
	ReasonForbidden: "the schema allows no value",
	ReasonHuge:      "it has too many fields to be of use as attributes",
}

// Explain returns the reason as a clause, or "" if it is none of the above.
func (r Reason) Explain() string { return explanations[r] }
