package kind

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// Trigger says in which plans a rule is checked.
type Trigger uint8

// The triggers.
const (
	OnWrite   Trigger = iota // every plan that keeps the object
	OnUpdate                 // a change to an existing spec; `old` is bound
	OnDestroy                // a destroy or a replacement
	OnCreate                 // a create or a replacement
)

// Rule is a condition, in CEL, that a chart puts on its input.
type Rule struct {
	ID      string
	Trigger Trigger
	// Each is a pattern. The rule runs once for each value that it matches, as
	// `self`. Without one, `self` is the spec.
	Each spec.Path
	// Also holds further patterns, which work like Each.
	Also []spec.Path
	// Nulls lets the patterns match a null, which otherwise counts as an absent value.
	Nulls bool
	// Let names expressions that Require, Detail and later bindings may use.
	Let []Binding
	// Require must be true.
	Require string
	// At is the path from `self` to the value that the diagnostic points at. Subject,
	// when set, names a reserved attribute to point at instead.
	At      spec.Path
	Subject string
	// Title states the consequence in a few words. "{object}" in it stands for the object's kind and name.
	Title string
	// Message is plain text. Detail is an optional expression whose text follows it.
	Message, Detail string
	// Warn makes a violation a warning instead of an error.
	Warn bool
	// GuardsData marks a refusal that protects data. It is an error on every cluster and under every
	// setting, is checked again just before the write, and stops an apply that cannot read what it needs.
	GuardsData bool
	// RefusedBy names what would reject the input, such as "Kubernetes". Empty means the chart.
	RefusedBy string
	// Releases are the Cozystack releases that the rule applies to. Nil means all.
	Releases []string
}

// Binding gives a name to a CEL expression.
type Binding struct {
	Name, Value string
}
