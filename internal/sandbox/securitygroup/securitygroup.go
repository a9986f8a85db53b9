// Package securitygroup has the server's verdicts on a SecurityGroup, and what
// becomes of its spec on the way through the Cilium policy that stores it.
package securitygroup

import (
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var (
	// applicationLists are the keys of the lists that refer to applications.
	applicationLists = []string{"attachments", "fromApp", "toApp"}
	protocols        = []string{"TCP", "UDP", "SCTP", "ANY"}
	// entities are Cilium's own names, which no reference may have.
	entities = strings.Fields("all cluster health host init kube-apiserver remote-node unmanaged world")
)

// Check gives what is wrong with a group whose values have the right types.
func Check(name string, values spec.Object) field.ErrorList {
	var problems field.ErrorList
	refuse := func(path *field.Path, value string, reasons ...string) {
		for _, reason := range reasons {
			problems = append(problems, field.Invalid(path, value, reason))
		}
	}
	checkReference := func(path *field.Path, value string) {
		if refuse(path, value, validation.IsValidLabelValue(value)...); value == "" {
			problems = append(problems, field.Required(path, ""))
		}
		if slices.Contains(entities, strings.ToLower(value)) {
			refuse(path, value, "Cilium keeps this name for itself")
		}
	}
	refuse(field.NewPath("metadata", "name"), name, validation.IsValidLabelValue(name)...)
	eachItem(field.NewPath("spec"), values, func(path *field.Path, list string, item spec.Value) {
		text, _ := item.(string)
		switch {
		case slices.Contains(applicationLists, list):
			checkReference(path.Child("name"), textAt(item, "name"))
			if textAt(item, "kind") == "" {
				problems = append(problems, field.Required(path.Child("kind"), ""))
			}
		case strings.HasSuffix(list, "SG"):
			checkReference(path, text)
		case strings.HasSuffix(list, "CIDR") && !isAddress(text):
			refuse(path, text, "it is neither a prefix nor an address")
		case list == "toFQDNs" && textAt(item, "matchName")+textAt(item, "matchPattern") == "":
			problems = append(problems, field.Required(path, "it matches nothing"))
		case list == "ports":
			refuse(path.Child("port"), textAt(item, "port"), portProblems(textAt(item, "port"))...)
			if protocol := textAt(item, "protocol"); protocol != "" && !slices.Contains(protocols, strings.ToUpper(protocol)) {
				problems = append(problems, field.NotSupported(path.Child("protocol"), protocol, protocols))
			}
		}
	})
	return problems
}

func isAddress(text string) bool {
	_, noPrefix := netip.ParsePrefix(text)
	_, noAddress := netip.ParseAddr(text)
	return noPrefix == nil || noAddress == nil
}

func portProblems(port string) []string {
	if number, err := strconv.Atoi(port); err == nil {
		return validation.IsValidPortNum(number)
	} else if port == "" {
		return nil
	}
	return validation.IsValidPortName(port)
}

// ReadBack changes a spec in place to what a read gives.
func ReadBack(values spec.Object) {
	dropEmpty(values)
	eachItem(field.NewPath("spec"), values, func(_ *field.Path, list string, item spec.Value) {
		fields, ok := item.(spec.Object)
		if !ok {
			return
		}
		dropEmpty(fields)
		if slices.Contains(applicationLists, list) && fields["apiGroup"] == nil {
			fields["apiGroup"] = "apps.cozystack.io"
		}
		if protocol, set := fields["protocol"].(string); set {
			fields["protocol"] = strings.ToUpper(protocol)
		}
	})
}

func dropEmpty(fields spec.Object) {
	maps.DeleteFunc(fields, func(_ string, value spec.Value) bool {
		list, isList := value.(spec.List)
		return value == "" || isList && len(list) == 0
	})
}

// eachItem visits the items of every list, with the list's key. A spec is lists all the way down.
func eachItem(path *field.Path, parent spec.Value, visit func(path *field.Path, list string, item spec.Value)) {
	fields, _ := parent.(spec.Object)
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		list, _ := fields[key].(spec.List)
		for i, item := range list {
			visit(path.Child(key).Index(i), key, item)
			eachItem(path.Child(key).Index(i), item, visit)
		}
	}
}

func textAt(item spec.Value, key string) string {
	fields, _ := item.(spec.Object)
	text, _ := fields[key].(string)
	return text
}
