package resolve

import (
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Runtime returns the kind as the generated code gives it to the provider.
func (k *Kind) Runtime() *kind.Kind {
	data := kind.Kind{
		Group: k.Group, ClusterScoped: k.ClusterScoped, Object: k.Object,
		Name: k.Name, Plural: k.Plural, Prefix: k.Prefix, TypeName: k.TypeName,
		Releases: k.Releases, Module: k.Module, WriteAccess: k.WriteAccess, Rules: k.Rules,
		HoldsWorker: k.HoldsWorker, OwnNamespace: k.OwnNamespace, Supplies: k.Supplies,
		WorkloadsWhen: k.WorkloadsWhen, OmitToDelete: k.OmitToDelete, Hidden: k.Hidden, Signs: k.Signs,
	}
	for _, output := range k.Outputs {
		data.Outputs = append(data.Outputs, output.Output)
	}
	data.Spec = func() *spec.Field { return runtimeField(k.Spec) }
	return &data
}

func runtimeField(f *Field) *spec.Field {
	if f == nil {
		return nil
	}
	field := &spec.Field{
		Key: f.Key, Name: f.Name, Type: f.Type, Elem: runtimeField(f.Elem),
		Releases: f.Releases, ReplacedBy: f.ReplacedBy,
		Default: f.Default, Required: f.Required, Limits: f.Limits,
		Fill: f.Fill, Sensitive: f.Sensitive, Replace: f.Replace, WarnOnRemove: f.WarnOnRemove, WarnOnSet: f.WarnOnSet,
		RemovalTitle: f.RemovalTitle, Quote: f.Quote, InPlace: f.InPlace,
	}
	if f.PreviewOnly {
		// These apply when no cluster can be asked, and the provider then assumes a final release.
		field.Default, field.Required = "", false
	}
	for _, child := range f.Fields {
		field.Fields = append(field.Fields, runtimeField(child))
	}
	return field
}
