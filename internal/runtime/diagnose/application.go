package diagnose

import (
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

// Application says whose objects to look at.
type Application struct {
	Kind, Namespace, Name string
	// Release is the name of its Helm release. Events have no labels, so they are matched by this.
	Release string
	// OtherReleases are the names of other releases in the namespace, or the prefixes of such names.
	OtherReleases []string
	// WholeNamespace takes every object of the namespace for the application's, as for a tenant.
	WholeNamespace bool
	// Since is the time of the write, or of the action that installs it. Earlier events are about other values.
	Since time.Time
	// Failure is Helm's message, if its last action failed.
	Failure string
}

func (a Application) selector() string {
	if a.WholeNamespace {
		return ""
	}
	return api.ApplicationKindLabel + "=" + a.Kind + "," + api.ApplicationNameLabel + "=" + a.Name
}

// owns reports whether an object is named after the release. Of several releases
// in a name, the first one counts, and of those that start together the longest.
func (a Application) owns(object string) bool {
	position := func(release string) int { return strings.Index("-"+object+"-", "-"+release+"-") }
	own := position(a.Release)
	return a.WholeNamespace || own >= 0 && !slices.ContainsFunc(a.OtherReleases, func(other string) bool {
		theirs := position(other)
		return theirs >= 0 && (theirs < own || theirs == own && len(other) > len(a.Release))
	})
}
