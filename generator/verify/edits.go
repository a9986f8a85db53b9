package verify

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// edit is one departure from a kind's least spec.
type edit struct {
	// name replaces the application's, if it is not empty.
	name string
	// fragment is merged into the spec.
	fragment spec.Object
	// block is the top-level key that the edit lies in.
	block string
	// switches marks an edit that may turn a part of the chart on.
	switches bool
}

// longestRelease is Helm's limit on the name of a release.
const longestRelease = 53

// edits returns every single edit of a chart, in a fixed order.
func edits(c chart.Chart, setting Setting) []edit {
	var all []edit
	for _, slack := range []int{-1, 0, 4, 8, 12, 16} {
		if padding := longestRelease - slack - len(c.Prefix+setting.Name); padding > 0 {
			all = append(all, edit{name: setting.Name + strings.Repeat("x", padding)})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.Root.Properties)) {
		for _, v := range variants(c.Root.Properties[key]) {
			all = append(all, edit{fragment: spec.Object{key: v.value}, block: key, switches: v.switches})
		}
	}
	return all
}

// variant is a value of a field that differs from the usual in one place.
type variant struct {
	value    spec.Value
	switches bool
}

const (
	plainText = "sample"
	// syntaxText ends a YAML document unless a template quotes it.
	syntaxText = "*a: b"
)

// oddNames are what users call things, and what an object's name may not hold.
var oddNames = []string{"Report", "app_user", "app.user", "a/b", "007", strings.Repeat("n", 64), strings.Repeat("n", 254)}

func variants(n *chart.Node) []variant {
	all := []variant{{value: nil}}
	for _, value := range edges(n) {
		_, isBool := value.(bool)
		all = append(all, variant{value, isBool || slices.Contains(n.Enum, spec.Encode(value))})
	}
	switch n.Type {
	case spec.TypeObject:
		for _, key := range slices.Sorted(maps.Keys(n.Properties)) {
			for _, v := range variants(n.Properties[key]) {
				all = append(all, variant{spec.Path{key}.Set(least(n).(spec.Object), v.value), v.switches})
			}
		}
	case spec.TypeMap:
		for _, v := range variants(n.Elem) {
			all = append(all, variant{spec.Object{plainText: v.value}, v.switches})
		}
	case spec.TypeList:
		for _, v := range variants(n.Elem) {
			all = append(all, variant{spec.List{v.value}, v.switches})
		}
	}
	return all
}

// edges returns the field's own values at and past its limits.
func edges(n *chart.Node) []spec.Value {
	if len(n.Enum) > 0 {
		return []spec.Value{decode(n.Enum[0]), decode(n.Enum[len(n.Enum)/2]), decode(n.Enum[len(n.Enum)-1]), plainText}
	}
	switch n.Type {
	case spec.TypeBool:
		return []spec.Value{true, false}
	case spec.TypeInteger, spec.TypeNumber:
		return numbers(n)
	case spec.TypeQuantity:
		return []spec.Value{json.Number("0"), "", "-1", "2", "500m", "8Gi"}
	case spec.TypeIntOrString:
		return []spec.Value{json.Number("0"), "", "2", "50%"}
	case spec.TypeString:
		texts := []spec.Value{"", least(n), syntaxText}
		for _, size := range around(n.MinSize, n.MaxSize) {
			texts = append(texts, strings.Repeat("a", max(size, 0)))
		}
		return texts
	case spec.TypeMap:
		entry := least(n.Elem)
		values := []spec.Value{spec.Object{}, spec.Object{"a-b": entry, "a_b": entry}}
		for _, key := range oddNames {
			values = append(values, spec.Object{key: entry})
		}
		return values
	case spec.TypeList:
		item := least(n.Elem)
		values := []spec.Value{spec.List{}, spec.List{item, item}}
		// An item's name does the work of a map's key.
		if object, ok := item.(spec.Object); ok && n.Elem.Properties["name"] != nil {
			for _, name := range oddNames {
				values = append(values, spec.List{spec.Path{"name"}.Set(object, name)})
			}
		}
		return values
	case spec.TypeJSON:
		return []spec.Value{spec.Object{}, spec.Object{plainText: plainText}}
	}
	return []spec.Value{spec.Object{}}
}

func numbers(n *chart.Node) []spec.Value {
	// None is large: a template may render an object for each of a count.
	candidates := append(around(n.Minimum, n.Maximum), -1, 0, 1, 4)
	slices.Sort(candidates)
	var values []spec.Value
	for _, number := range slices.Compact(candidates) {
		values = append(values, json.Number(strconv.Itoa(number)))
	}
	return values
}

// around returns each small whole bound with its neighbours.
func around(bounds ...json.Number) []int {
	var near []int
	for _, bound := range bounds {
		if at, err := strconv.ParseInt(bound.String(), 10, 12); err == nil {
			near = append(near, int(at)-1, int(at), int(at)+1)
		}
	}
	return near
}

// least returns a small value that the schema allows, as far as one can be guessed.
func least(n *chart.Node) spec.Value {
	switch {
	case n.Type == spec.TypeObject:
		object := spec.Object{}
		for key, property := range n.Properties {
			if property.Required && property.Default == "" {
				object[key] = least(property)
			}
		}
		return object
	case n.Type == spec.TypeList:
		return spec.List{least(n.Elem)}
	case n.Type == spec.TypeMap || n.Type == spec.TypeJSON:
		return spec.Object{}
	case len(n.Enum) > 0:
		return decode(n.Enum[0])
	case n.Type == spec.TypeBool:
		return true
	case n.Type == spec.TypeQuantity:
		return "1Gi"
	case n.Type != spec.TypeString:
		return json.Number("1")
	}
	if matches, _ := regexp.MatchString(n.Pattern, plainText); !matches && n.Default != "" {
		return decode(n.Default)
	}
	return plainText
}

// decode reads JSON text that the chart's reader wrote.
func decode(text string) spec.Value {
	value, _ := spec.Decode([]byte(text))
	return value
}

// merged returns over laid on base. Objects merge, and so do lists of one item.
func merged(base, over spec.Value) spec.Value {
	switch over := over.(type) {
	case spec.Object:
		result := spec.Object{}
		below, _ := base.(spec.Object)
		maps.Copy(result, below)
		for key, value := range over {
			result[key] = merged(below[key], value)
		}
		return result
	case spec.List:
		if below, _ := base.(spec.List); len(below) == 1 && len(over) == 1 {
			return spec.List{merged(below[0], over[0])}
		}
	}
	return over
}
