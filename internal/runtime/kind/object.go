package kind

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// Object is what differs between ordinary kinds: those that are no applications.
// Its expressions are CEL, and see the stored object as `object`.
type Object struct {
	// Version is the group's API version.
	Version string
	// Variants are the kinds of a type that stands for several, which has no
	// Name, Plural or fields. Its attribute `kind` picks one.
	Variants []Variant
	// ReadOnly marks a kind that has a data source and no resource.
	ReadOnly bool
	// Adopted marks a kind that `cozygen import` writes configuration for.
	Adopted bool
	// Listing describes a second data source, if there is one.
	Listing *Listing

	// Inline marks a kind with no spec: its fields stand beside `metadata`.
	Inline bool
	// Base64 are the patterns of the strings that the server holds encoded.
	Base64 []spec.Path
	// JSONSpec offers the attribute `spec`: all of it as JSON, in place of the typed attributes.
	JSONSpec bool
	// OwnsPaths are the JSON attributes of which Terraform owns only the paths that they name.
	OwnsPaths []spec.Path
	// Spellings say which values mean the same.
	Spellings []Spelling

	// NoDryRun marks a kind whose server carries out a dry run for real.
	NoDryRun bool
	// KeepsMetadata marks a kind whose labels and annotations cannot be removed.
	KeepsMetadata bool
	// ReplaceWhen says that the server cannot go from `old` to `spec` in place.
	ReplaceWhen string

	// Done says that a write has taken effect. Empty means as soon as it is stored.
	Done string
	// Failed says that it never will, and Progress tells people where it stands.
	Failed, Progress string
	// WaitTimeout is how long to wait unless the user says, as a Go duration.
	WaitTimeout string
	// NoWait leaves out the attributes that are about waiting.
	NoWait bool
	// OneShot marks a job, which runs when it is created. Its spec cannot be
	// edited, and it stays in state when someone deletes it.
	OneShot bool
	// TimeoutWarns keeps a time-out from tainting a job that must not run twice.
	TimeoutWarns bool
}

// Variant is one of the kinds of a type.
type Variant struct {
	Name, Plural string
}

// Spelling says what else a value may read back as, and still be the same.
type Spelling struct {
	// Path is a pattern.
	Path    spec.Path
	AnyCase bool
	// Unset (JSON text) are the values that mean the same as leaving the key out.
	Unset []string
}

// Listing is a data source that gives the objects of a namespace, in an
// attribute that is named like it.
type Listing struct {
	TypeName, Description string
	Filters               []Filter
	// Newest gives an object's time in RFC 3339. The latest comes first.
	Newest string
}

// Filter is an optional string attribute that keeps the objects for which Value gives it.
type Filter struct {
	Name, Description, Value string
}

// ReservedByObjects are the names that the runtime adds to an ordinary kind, besides [Reserved].
var ReservedByObjects = []string{"spec", "kind"}
