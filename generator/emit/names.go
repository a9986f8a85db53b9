package emit

import (
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
)

var (
	// Names are the only input that is printed outside quotes.
	typeName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	// special are the names that Go or Windows allow no ordinary package or folder.
	special = regexp.MustCompile(`^(main|init|internal|vendor|testdata|documentation|con|prn|aux|nul|com\d|lpt\d)$`)
)

func checkNames(kinds []*resolve.Kind) error {
	var problems []error
	owners := map[string]string{}
	for _, k := range kinds {
		if !typeName.MatchString(k.TypeName) {
			problems = append(problems, fmt.Errorf("kind %q: %q cannot name a type", k.Name, k.TypeName))
		}
		if owner, taken := owners[packageOf(k)]; taken {
			problems = append(problems, fmt.Errorf("kinds %q and %q both need the package %s; give one a typeName", owner, k.Name, packageOf(k)))
		}
		owners[packageOf(k)] = k.Name

		var check func(*resolve.Field)
		check = func(parent *resolve.Field) {
			if parent.Elem != nil {
				check(parent.Elem)
			}
			for _, field := range parent.Fields {
				if !naming.Valid(field.Name) && !parent.Flat() {
					problems = append(problems, fmt.Errorf("kind %q: %q cannot name an attribute", k.Name, field.Name))
				}
				check(field)
			}
		}
		check(k.Spec)
	}
	return errors.Join(problems...)
}

func packageOf(k *resolve.Kind) string {
	name := strings.ReplaceAll(k.TypeName, "_", "")
	if token.IsKeyword(name) || special.MatchString(name) || name == limitsPackage {
		return name + "kind"
	}
	return name
}

// scope hands out exported Go names that differ from each other.
type scope map[string]bool

func (s scope) claim(name string) string {
	unique := name
	for n := 2; s[unique]; n++ {
		unique = name + strconv.Itoa(n)
	}
	s[unique] = true
	return unique
}

// exported turns an attribute's name into an exported Go name.
func exported(name string) string {
	var text strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		text.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if !token.IsExported(text.String()) {
		return "X" + text.String()
	}
	return text.String()
}
