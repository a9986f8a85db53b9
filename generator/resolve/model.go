package resolve

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Kind is all that the emitter prints for one kind.
type Kind struct {
	// These members are those of [kind.Kind].
	Name, Plural, Prefix string
	TypeName             string
	Releases             []kind.Release
	OwnNamespace         spec.Path
	Module, HoldsWorker  bool
	Supplies             string
	WriteAccess          string
	WorkloadsWhen        string
	OmitToDelete         []string
	Hidden               []spec.Path
	Signs                []kind.Sign
	Rules                []kind.Rule
	// These are zero for an application.
	Group         string
	ClusterScoped bool
	Object        *kind.Object

	// Description is Markdown. Described is set when it holds more than the ledger's facts.
	Description string
	Described   bool
	// Deprecation is plain text, and empty for a kind that upstream still has.
	Deprecation string

	// NotInPlace lists the changes that do not work in place, each as a sentence of Markdown.
	NotInPlace []string

	// Spec is the root of the fields, always an object.
	Spec *Field
	// Outputs are sorted by name.
	Outputs []*Output
}

// Field is one attribute, or the element of a map or list.
type Field struct {
	// These members are those of [spec.Field]. Fields are sorted by key, and the
	// shapes of one key oldest first. A field that no release has any more has
	// Releases that are empty and not nil.
	Key, Name    string
	Type         spec.Type
	Fields       []*Field
	Elem         *Field
	Releases     []string
	ReplacedBy   string
	Default      string
	Required     bool
	Limits       *spec.Limits
	Fill         string
	Sensitive    bool
	Replace      bool
	WarnOnRemove string
	RemovalTitle string
	InPlace      bool
	Quote        string

	// PreviewOnly marks a field that no final release has, although one has its parent.
	PreviewOnly bool
	// ImmutableIn are the previews in which a field that does not Replace is immutable.
	ImmutableIn []string

	// Presence is that of the resource's attribute. Required, above, is only
	// what the chart's schema says.
	Presence Presence
	// WriteOnly is set where the resource also has a write-only form, and its version.
	WriteOnly bool
	// Description is Markdown. Described is set when it holds more than the ledger's facts.
	Description string
	Described   bool
	// Borrowed is set where those words come from _common.yaml, which matches by name alone.
	Borrowed bool
	// Deprecation is plain text, and empty for a field that upstream still has.
	Deprecation string
	// WarnOnSet is that of [spec.Field]. It stands in for the schema's own mark on
	// a field that still works: the CLIs leave a marked attribute out of the
	// configuration that they generate, and warn wherever its object is read.
	WarnOnSet string
}

// Attributes returns the names that the field takes in a resource: its own, and those of its write-only form.
func (f *Field) Attributes() []string {
	if f.WriteOnly {
		return []string{f.Name, f.Name + codec.WriteOnlySuffix, f.Name + codec.VersionSuffix}
	}
	return []string{f.Name}
}

// Flat reports whether the field is an object whose one field, which has no
// name, takes its place as the attribute.
func (f *Field) Flat() bool { return len(f.Fields) == 1 && f.Fields[0].Name == "" }

// HoldsSecret reports whether the field, or anything below it, is sensitive.
func (f *Field) HoldsSecret() bool {
	return f != nil && (f.Sensitive || f.Elem.HoldsSecret() || slices.ContainsFunc(f.Fields, (*Field).HoldsSecret))
}

// Presence says who gives an attribute of a resource its value.
type Presence uint8

// The presences.
const (
	Optional Presence = iota
	Required
	OptionalComputed
)

// Output is a computed attribute. Its Description is Markdown.
type Output struct {
	kind.Output
	Type *Type
}

// Type is the type of an output, or of a part of one.
type Type struct {
	// Shape is a string, number, bool, object, map or list.
	Shape spec.Type
	Elem  *Type
	// Attributes are an object's, sorted by name.
	Attributes []Attribute
}

// Attribute is a member of an object type.
type Attribute struct {
	Name string
	Type *Type
}
