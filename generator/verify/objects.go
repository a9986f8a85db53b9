package verify

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// object is one manifest that Helm rendered.
type object struct {
	kind, name string
	whole      spec.Object
}

var documentBreak = regexp.MustCompile(`(?m)^---\s*$`)

// parseObjects skips what is no object. Helm has refused what is no YAML.
func parseObjects(manifests string) []object {
	var objects []object
	for _, document := range documentBreak.Split(manifests, -1) {
		text, _ := yaml.YAMLToJSON([]byte(document))
		if whole, _ := decode(string(text)).(spec.Object); whole != nil {
			kind, _ := whole["kind"].(string)
			name, _ := spec.Path{"metadata", "name"}.Get(whole)
			objects = append(objects, object{kind, fmt.Sprint(name), whole})
		}
	}
	return objects
}

func (o object) block(steps ...string) spec.Object {
	value, _ := spec.Path(steps).Get(o.whole)
	block, _ := value.(spec.Object)
	return block
}

// invalid says why Kubernetes would refuse one of the objects, or two of them
// are one. It knows names, labels and the data of Secrets and ConfigMaps.
func invalid(objects []object) string {
	seen := map[string]bool{}
	for _, o := range objects {
		id := fmt.Sprint(o.whole["apiVersion"], o.kind, o.block("metadata")["namespace"], o.name)
		faults := slices.Concat(nameFaults(o), labelFaults(o), dataFaults(o))
		if seen[id] {
			faults = append(faults, "it is rendered twice")
		}
		if seen[id] = true; len(faults) > 0 {
			return fmt.Sprintf("%s: %s (%s)", o.kind, faults[0], o.name)
		}
	}
	return ""
}

// longestCronJob leaves room for what the controller adds to the names of its Jobs.
const longestCronJob = 52

func nameFaults(o object) []string {
	var faults []string
	switch o.kind {
	case "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding":
		faults = path.IsValidPathSegmentName(o.name)
	case "Service":
		faults = validation.IsDNS1035Label(o.name)
	case "Namespace", "StatefulSet":
		faults = validation.IsDNS1123Label(o.name)
	case "Job": // Its name becomes a label of its pods.
		faults = append(validation.IsDNS1123Subdomain(o.name), validation.IsValidLabelValue(o.name)...)
	default:
		faults = validation.IsDNS1123Subdomain(o.name)
	}
	if len(faults) > 0 || o.kind == "CronJob" && len(o.name) > longestCronJob {
		return []string{fmt.Sprintf("this name of %d characters is invalid", len(o.name))}
	}
	return nil
}

func labelFaults(o object) (faults []string) {
	for _, labels := range []spec.Object{o.block("metadata", "labels"), o.block("spec", "template", "metadata", "labels")} {
		for _, key := range slices.Sorted(maps.Keys(labels)) {
			text, isText := labels[key].(string)
			if labels[key] != nil && !isText || len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(text)) > 0 {
				faults = append(faults, "the label "+key+" is invalid")
			}
		}
	}
	return faults
}

func dataFaults(o object) (faults []string) {
	if o.kind != "Secret" && o.kind != "ConfigMap" {
		return nil
	}
	for _, data := range []spec.Object{o.block("data"), o.block("stringData")} {
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if _, isText := data[key].(string); data[key] != nil && !isText {
				faults = append(faults, "the value of "+key+" is no string")
			} else if len(validation.IsConfigMapKey(key)) > 0 {
				faults = append(faults, "the key "+strings.TrimSpace(key)+" is invalid")
			}
		}
	}
	return faults
}
