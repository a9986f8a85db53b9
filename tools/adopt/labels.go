package adopt

import (
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

var notInLabel = regexp.MustCompile(`[^a-z0-9]+`)

// validNamespace also makes a namespace safe as a file's name.
func validNamespace(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

// labelOf returns an object's name as a Terraform name, after its tenant's, and
// after its kind where the type does not say that.
func labelOf(r *resource) string {
	label := r.live.Name
	if r.source.kind.TypeName == "" {
		label = r.source.Kind + "_" + label
	}
	if r.in.owner != nil {
		label = r.in.owner.label + "_" + label
	}
	label = notInLabel.ReplaceAllString(strings.ToLower(label), "_")
	if label[0] >= '0' && label[0] <= '9' {
		return "_" + label
	}
	return label
}

// addresses are those of a module's resources.
type addresses map[string]bool

// claim returns the label, with a number after it if it is taken.
func (a addresses) claim(typeName, label string) string {
	unique := label
	for n := 2; a[typeName+"."+unique]; n++ {
		unique = label + "_" + strconv.Itoa(n)
	}
	a[typeName+"."+unique] = true
	return unique
}
