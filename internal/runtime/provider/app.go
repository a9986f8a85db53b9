package provider

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// app is a kind on one platform. Its functions do their work at most once, and
// only for a kind that the run uses.
type app struct {
	*codec.Kind
	*platform

	fields      func() *spec.Field
	rules       func() *expr.Rules
	outputs     func() []output
	builtIn     func() *servedSchema
	readSchema  func() datasourceschema.Schema
	prefetch    sync.Once
	servedMutex sync.Mutex
	served      *servedSchema
}

func newApp(k *codec.Kind, p *platform) *app {
	a := &app{Kind: k, platform: p, fields: sync.OnceValue(k.Spec)}
	a.rules = sync.OnceValue(func() *expr.Rules { return expr.NewRules(k.Rules) })
	a.outputs = sync.OnceValue(func() []output { return newOutputs(k.Outputs) })
	a.builtIn = sync.OnceValue(a.newBuiltInSchema)
	a.readSchema = sync.OnceValue(func() datasourceschema.Schema { return k.DataSourceSchema(context.Background()) })
	return a
}

func (a *app) typeName() string { return typePrefix + "_" + a.TypeName }

func (a *app) hasSecretOutputs() bool {
	return slices.ContainsFunc(a.Outputs, func(o kind.Output) bool { return o.Sensitive })
}

func (a *app) resource() kube.Resource { return kube.Resource{Kind: a.Name, Plural: a.Plural} }

func (a *app) ref(namespace, name string) kube.Ref {
	return kube.Ref{Resource: a.resource(), Namespace: namespace, Name: name}
}

func (a *app) refOf(values attributes) kube.Ref {
	return a.ref(values.text("namespace"), values.text("name"))
}

func idOf(ref kube.Ref) string { return ref.Namespace + "/" + ref.Name }

// title names an object in a diagnostic.
func title(ref kube.Ref) string { return ref.Kind + " " + idOf(ref) }

// setSpec sets every spec attribute from a spec.
func (a *app) setSpec(values attributes, of tftypes.Type, from spec.Object) {
	maps.Copy(values, a.Flatten(from, of.(tftypes.Object)))
}

// setStatus sets the attributes that every kind reads from the object itself.
func setStatus(values attributes, ref kube.Ref, live *kube.App) {
	values.setText("id", idOf(ref))
	values.setText("name", ref.Name)
	values.setText("namespace", ref.Namespace)
	values.setText("uid", live.UID)
	version, _ := live.Status["version"].(string)
	values.setText("chart_version", version)
	values["ready"] = tftypes.NewValue(tftypes.Bool, isTrue(live, conditionReady) && !live.Deleting)
}

// attributePath returns the attribute that holds a path of root, or as near to
// it as attributes reach.
func (a *app) attributePath(at spec.Path, root spec.Object) path.Path {
	result, parent := path.Empty(), a.fields()
	for depth, field := range parent.Trace(at, root) {
		switch parent.Type {
		case spec.TypeMap:
			result = result.AtMapKey(at[depth])
		case spec.TypeList:
			result = result.AtListIndex(listIndex(at[depth]))
		default:
			result = result.AtName(field.Name)
		}
		parent = field
	}
	return result
}

func listIndex(step string) int {
	index, _ := strconv.Atoi(step) // A path that a rule wrote may hold a key here; blame the first item.
	return index
}

func (a *app) labels(paths []spec.Path, root spec.Object) []string {
	labels := make([]string, len(paths))
	for index, at := range paths {
		labels[index] = a.fields().Label(at, root)
	}
	return labels
}
