package sandbox

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/outputs"
)

// secretView shows the exposed Secrets as TenantSecrets. It has no lock, and ignores dry runs and uids.
type secretView struct{}

func (secretView) get(s *Server, c *call, kind *ordinaryKind) (spec.Object, error) {
	secret := s.objects[collection{secrets, c.namespace}][c.name]
	if secret == nil {
		return nil, apierrors.NewNotFound(schema.GroupResource{Resource: secrets.kind}, c.name)
	}
	if shown := tenantSecret(secret); shown != nil {
		return shown, nil
	}
	return nil, apierrors.NewNotFound(kind.groupResource(), c.name)
}

func (secretView) items(s *Server, c *call, _ *ordinaryKind) []item {
	return s.objectItems(tenantSecrets, c.namespace)
}

// write adds labels and annotations but removes none, and ignores empty data.
func (secretView) write(s *Server, c *call, _ *ordinaryKind, sent, current spec.Object) (spec.Object, error) {
	place, name := collection{secrets, c.namespace}, nameOf(sent)
	existing := s.objects[place][name]
	if current == nil && existing != nil {
		return nil, apierrors.NewAlreadyExists(schema.GroupResource{Resource: secrets.plural}, name)
	}
	metadata := spec.Object{"name": name, "namespace": c.namespace}
	for _, key := range []string{"labels", "annotations"} {
		merged := spec.Object{}
		if key == "labels" {
			merged[outputs.ExposedLabel] = "true"
		}
		maps.Copy(merged, at[spec.Object](existing, "metadata", key))
		if maps.Copy(merged, at[spec.Object](sent, "metadata", key)); len(merged) > 0 {
			metadata[key] = merged
		}
	}
	secret := spec.Object{"apiVersion": secrets.apiVersion, "kind": secrets.kind, "metadata": metadata, "type": "Opaque"}
	if given := at[string](sent, "type"); given != "" {
		secret["type"] = given
	}
	data, err := secretData(sent, existing)
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	secret["data"] = data
	if problems := checkSecret(secret, existing); len(problems) > 0 {
		return nil, apierrors.NewInvalid(schema.GroupKind{Kind: secrets.kind}, name, problems)
	}
	s.putObject(secret)
	return tenantSecret(s.objects[place][name]), nil
}

// secretData encodes stringData even where it is the echo of a read, which is base64 already.
func secretData(sent, existing spec.Object) (spec.Object, error) {
	data := at[spec.Object](sent, "data")
	for _, value := range data {
		if _, err := base64.StdEncoding.DecodeString(at[string](value)); err != nil {
			return nil, err
		}
	}
	if len(data) > 0 {
		return data, nil
	}
	plain := map[string]string{}
	for key, value := range at[spec.Object](sent, "stringData") {
		plain[key] = at[string](value)
	}
	if len(plain) > 0 {
		return outputs.SecretData(plain), nil
	}
	return at[spec.Object](existing, "data"), nil
}

func checkSecret(secret, existing spec.Object) (problems field.ErrorList) {
	if existing != nil && existing["type"] != secret["type"] {
		problems = append(problems, field.Invalid(field.NewPath("type"), secret["type"], "field is immutable"))
	}
	for key := range at[spec.Object](secret, "data") {
		for _, reason := range validation.IsConfigMapKey(key) {
			problems = append(problems, field.Invalid(field.NewPath("data").Key(key), key, reason))
		}
	}
	return problems
}

func (secretView) remove(s *Server, c *call, _ *ordinaryKind, _ spec.Object) error {
	s.deleteObject(collection{secrets, c.namespace}, c.name)
	return nil
}

// namespaceView shows every user the tenants' namespaces in which they have a role.
type namespaceView struct{}

func (namespaceView) get(s *Server, c *call, kind *ordinaryKind) (spec.Object, error) {
	isTenants := strings.HasPrefix(c.name, tenantPrefix)
	if isTenants && !slices.Contains(c.user.groups, mastersGroup) && s.levelIn(c.name, c.user) == noAccess {
		return nil, apierrors.NewForbidden(kind.groupResource(), c.name, errors.New("access denied"))
	}
	found := s.objects[collection{resource: namespaces}][c.name]
	if found == nil || !isTenants {
		return nil, apierrors.NewNotFound(kind.groupResource(), c.name)
	}
	return spec.Object{"apiVersion": kind.apiVersion(), "kind": kind.kind, "metadata": found["metadata"]}, nil
}

func (namespaceView) items(s *Server, c *call, kind *ordinaryKind) []item {
	return itemsByName(s, c, kind, slices.Sorted(maps.Keys(s.namespaces)))
}

// moduleView shows the releases of a tenant's modules, under the names of the releases.
type moduleView struct{}

func (moduleView) get(s *Server, c *call, kind *ordinaryKind) (spec.Object, error) {
	for _, module := range outputs.Modules() {
		known := s.catalog.known[module.Kind]
		if known == nil || known.Prefix+module.Name != c.name {
			continue
		}
		if sl := s.live(known, c.namespace, module.Name); sl != nil {
			app := object([]byte(spec.Encode(s.application(sl.current))))
			metadataOf(app)["name"] = c.name
			return spec.Object{"apiVersion": kind.apiVersion(), "kind": kind.kind, "metadata": app["metadata"], "status": app["status"]}, nil
		}
	}
	return nil, apierrors.NewNotFound(kind.groupResource(), c.name)
}

func (moduleView) items(s *Server, c *call, kind *ordinaryKind) []item {
	return itemsByName(s, c, kind, slices.Sorted(maps.Keys(s.slots[c.namespace])))
}

// optionView computes the lists that the dashboard offers in its forms.
type optionView struct{}

// defaultOptions are the lists that the sandbox cannot compute. The first storage class is the default one.
func defaultOptions() map[string][]string {
	return map[string][]string{
		"storageclass":    {"replicated", "local"},
		"instancetype":    strings.Fields("cx1.medium cx1.large cx1.xlarge m1.large m1.xlarge u1.nano u1.micro u1.small u1.medium u1.large u1.xlarge u1.2xlarge u1.4xlarge"),
		"instanceprofile": strings.Fields("alpine centos.stream9 cirros fedora rhel.9 ubuntu windows.11"),
		"image":           strings.Fields("alpine-3.21 debian-12 ubuntu-22.04 ubuntu-24.04"),
		"gpu":             {}, "network": {}, "storagepool": {},
	}
}

func (optionView) get(s *Server, c *call, kind *ordinaryKind) (spec.Object, error) {
	values, known := s.optionValues(c.namespace)[c.name]
	switch {
	case !known:
		return nil, apierrors.NewNotFound(kind.groupResource(), c.name)
	case values == nil:
		return nil, apierrors.NewInternalError(fmt.Errorf("the kind behind the list %q is not installed", c.name))
	}
	var items spec.List
	for _, value := range slices.Sorted(slices.Values(values)) {
		entry := spec.Object{"value": value}
		if c.name == "storageclass" && value == values[0] {
			entry["default"], entry["label"] = true, value+" (default)"
		}
		items = append(items, entry)
	}
	listed := spec.Object{}
	if items != nil {
		listed["items"] = items
	}
	metadata := spec.Object{"name": c.name, "namespace": c.namespace, "resourceVersion": "0"}
	return spec.Object{"apiVersion": kind.apiVersion(), "kind": kind.kind, "metadata": metadata, "spec": listed}, nil
}

func (optionView) items(s *Server, c *call, kind *ordinaryKind) []item {
	return itemsByName(s, c, kind, slices.Sorted(maps.Keys(s.optionValues(c.namespace))))
}

// optionValues gives every list by its name. One that cannot be computed is nil.
func (s *Server) optionValues(namespace string) map[string][]string {
	names := func(place collection) []string { return slices.AppendSeq([]string{}, maps.Keys(s.objects[place])) }
	lists := map[string][]string{
		"backupclass": names(backupClasses.in("")), "plan": names(plans.in(namespace)), "backup": names(backups.in(namespace)),
		"appkind": {}, "vmdisk": {},
	}
	for _, served := range s.catalog.served {
		lists["appkind"] = append(lists["appkind"], served.Kind)
	}
	for _, sl := range s.slots[namespace] {
		if sl.current != nil && sl.current.kind.Kind == "VMDisk" {
			lists["vmdisk"] = append(lists["vmdisk"], sl.current.appName())
		}
	}
	maps.Copy(lists, s.ordinary.offered)
	return lists
}

// itemsByName lists a view: those of the names for which a GET succeeds.
func itemsByName(s *Server, c *call, kind *ordinaryKind, names []string) []item {
	var items []item
	for _, name := range names {
		one := *c
		one.name = name
		if shown, err := kind.storage.get(s, &one, kind); err == nil {
			items = append(items, itemOf(shown))
		}
	}
	return items
}
