// Package overrides reads what people say about the kinds: descriptions, flags,
// rules and outputs. It checks all that can be checked without the ledger.
// The format is described in docs/maintainers/overrides.md.
package overrides

import (
	"regexp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Set is a folder of overrides. The zero Set overrides nothing.
type Set struct {
	Common Common
	// Kinds are in the order of their files' names.
	Kinds []*Kind
	// Objects is the set in [ObjectsFolder], or nil.
	Objects *Set
}

// Source is where something was written.
type Source struct {
	File string
	Line int
}

// Common is what kinds share.
type Common struct {
	// Fields are keyed by the end of a path.
	Fields   []*Field
	Rules    []*Rule
	RuleSets map[string]*RuleSet
	// Previews tell the readers of the docs what each preview is.
	Previews map[string]string
	Signs    []*Sign
}

// Sign is a trait of one kind's schema that reveals the cluster's version.
type Sign struct {
	Source
	kind.Sign
	Kind string
}

// Kind is the file of one kind.
type Kind struct {
	Source
	Name, TypeName          string
	Description             string
	OwnNamespace            spec.Path
	Module, HoldsWorker     bool
	Supplies                []*Supply
	WriteAccess, ReplacedBy string
	OmitToDelete            []string
	// Workloads is nil unless the file has that key.
	Workloads *Workloads
	Fields    []*Field
	RuleSet
	Outputs []*Output
	// Object is nil unless the file has that key.
	Object *Object
}

// Workloads says, in CEL, when an application's WorkloadsReady condition can become true.
type Workloads struct {
	Source
	When string
}

// Supply is a top-level value that a chart needs and its schema lacks.
type Supply struct {
	Source
	// Value is JSON text.
	Key, Value string
}

// Field is what is said about the fields at one path. A zero member says nothing.
type Field struct {
	Source
	Path spec.Path
	// Shape, such as list or list(object), picks one attribute of a retyped key.
	Shape string

	Description, Rename, WarnOnRemove, ReplacedBy, Reason string
	// Allowed takes the place of the list of allowed values in the description.
	Allowed string
	// RemovalTitle heads the warning WarnOnRemove.
	RemovalTitle string
	// Quote is a regular expression for the strings that are sent in double quotes.
	Quote string
	// Fill is JSON text.
	Fill                                               string
	Omit, ThreeState, JSON, Marker, Replace, Sensitive *bool
}

// RuleSet is a list of rules with the bindings that they share.
type RuleSet struct {
	Let   []kind.Binding
	Rules []*Rule
}

// Rule is a rule as it was written: it has no Releases, and only its own bindings.
type Rule struct {
	Source
	kind.Rule
	// Refuse makes an update or destroy rule an error.
	Refuse bool
	// NotInPlace is a sentence of Markdown for the resource's page.
	NotInPlace string
	// Use names a rule set of [Common], which stands in this rule's place.
	Use string
	// When, in CEL, is a condition on every rule of that set.
	When string
	// Quantities stands for the patterns of the kind's quantities whose key it matches.
	Quantities *regexp.Regexp
	// Since and Until name the first and the last release that has the rule.
	Since, Until string
	// Except are releases that lack the rule all the same.
	Except []string
	// Guards are the digests of the template guards that the rule stands for.
	Guards []string
}

// Output is an output as it was written.
type Output struct {
	Source
	kind.Output
	// Type is in Terraform's syntax.
	Type string
}
