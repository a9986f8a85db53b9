package kind

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// Output is a computed attribute whose value comes from other objects.
type Output struct {
	// Name is the attribute, whose type the schemas hold.
	Name, Description string
	Sensitive         bool
	// When, in CEL, says whether the application has this output. Empty means always.
	When string
	// Each is the path of a map. The output then has an entry for each of its
	// keys, which is read on its own: Value gives one, and sees `key` and `self`.
	Each spec.Path
	// Always are keys that the output has an entry for besides those of Each, such as a built-in user.
	Always []string
	// Value, in CEL, gives the output.
	Value string
	// Cure tells the user what to do when the output does not appear.
	Cure string
	// Optional marks an output that may never appear, or that only an admin can
	// read. It is null then, with no wait and no warning.
	Optional bool
	// Awaited, in CEL, says when an optional output is sure to appear. Apply then waits for it,
	// and warns if it stays absent, unless the caller is forbidden to read it.
	Awaited string
	// ChangesWith are the paths whose change can alter the value. An empty path
	// is the whole spec.
	ChangesWith []spec.Path
	// ChangesWhen, in CEL over `old` and `spec`, says whether such a change does alter it. Empty means always.
	ChangesWhen string
	// Stable marks an output that keeps its value once it has one, whatever else changes.
	Stable bool
	// Echoes is the pattern of a secret that the output repeats. If that secret
	// was set write-only, it must stay out of state: a map output then omits the entry
	// with the wildcard's key, and any other output is null.
	Echoes spec.Path
	// EchoesWhen, in CEL, says whether the output repeats that secret. Empty means always.
	// If Echoes has a wildcard, it is judged for each entry, and sees `key` and `self`.
	EchoesWhen string
}
