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
	// Sends are the defaults that a create must send, because the controller does not supply them.
	Sends []Default
	// AnnotationFormats are those that the server stores unchecked, and cannot cope with later.
	AnnotationFormats []AnnotationFormat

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
	// Job says more about such a kind. It is empty for any other.
	Job Job
}

// Job is what differs between the kinds that run once. Its expressions see the cluster, as rules do.
type Job struct {
	// Let names expressions that the others may use.
	Let []Binding
	// Needs are the IDs of rules that only warn at plan, because the same apply may satisfy them.
	// Just before the job is created, they stop it.
	Needs []string
	// Notes are annotations to put on a new job, named without [AnnotationPrefix]. An empty value is left out.
	Notes []Binding
	// RerunWhen, if set, marks a job that must not run twice. A destroy leaves it in the cluster, and a create
	// that finds it there takes it over, unless this expression is true of the job that it found.
	RerunWhen string
	// CopiesSecrets lists the secrets that the job will write into applications and that must reach no state.
	// Each is a map with the application's `kind` and `name`, and the `path` in its spec.
	CopiesSecrets string
	// NamePrefix, if set, starts the names that the provider generates. The kind then has the attribute
	// `triggers`, and an action.
	NamePrefix string
	// SkipReason says why a job with triggers has nothing to do, or gives "".
	SkipReason string
}

// NeededWithoutSpec ends the description of a required attribute that the attribute `spec` may stand in for.
const NeededWithoutSpec = "A resource needs either this or `spec`."

// AnnotationPrefix starts the keys of the annotations that the provider sets for itself.
const AnnotationPrefix = "terraform.cozystack.io/"

// Default is a value (JSON text) for a path that the configuration leaves unset.
type Default struct {
	Path  spec.Path
	Value string
}

// AnnotationFormat is a regular expression that an annotation's value must match, and what to say if it does not.
type AnnotationFormat struct {
	Key, Pattern, Message string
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
var ReservedByObjects = []string{"spec", "kind", "triggers"}
