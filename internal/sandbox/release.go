package sandbox

import (
	"encoding/json"
	"maps"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// metadataPrefix is put before an application's label and annotation keys on its release.
	metadataPrefix = appsGroup + "-"

	groupLabel = appsGroup + "/application.group"
	kindLabel  = appsGroup + "/application.kind"
	nameLabel  = appsGroup + "/application.name"
	shardLabel = "sharding.fluxcd.io/key"
)

// release is one version of a HelmRelease. A stored version is never changed,
// nor are its maps and slices, so replies and stale reads can share it.
type release struct {
	metav1.ObjectMeta
	kind *appKind
	// values are canonical JSON, or nil. served is what the API shows for them.
	values, served json.RawMessage
	suspended      bool
	// chartMade marks a module that has the settings of its tenant's chart, until a PUT replaces them.
	chartMade bool

	status    releaseStatus
	workloads *metav1.Condition
}

// application is an object of the apps group, as it is sent and served.
type application struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            json.RawMessage   `json:"spec,omitempty"`
	Status          applicationStatus `json:"status"`
}

type applicationStatus struct {
	Version          string             `json:"version,omitempty"`
	Conditions       []metav1.Condition `json:"conditions,omitempty"`
	Namespace        string             `json:"namespace,omitempty"`
	ExternalIPsCount int                `json:"externalIPsCount,omitempty"`
}

func newRelease(kind *appKind, namespace, name string) release {
	r := release{kind: kind, status: releaseStatus{observedGeneration: -1}, ObjectMeta: metav1.ObjectMeta{
		Name: kind.Prefix + name, Namespace: namespace, UID: uuid.NewUUID(), CreationTimestamp: now(), Generation: 1,
	}}
	r.setMetadata(nil, nil)
	r.setValues(nil)
	return r
}

func (r *release) appName() string {
	return strings.TrimPrefix(r.Name, r.kind.Prefix)
}

func (r *release) setValues(values json.RawMessage) {
	served := r.kind.schema.Served(values)
	maps.DeleteFunc(served, func(key string, _ spec.Value) bool { return strings.HasPrefix(key, "_") })
	r.values, r.served = values, json.RawMessage(spec.Encode(served))
}

// setMetadata builds the release's labels and annotations anew. Of what others put there, only the shard survives.
func (r *release) setMetadata(labels, annotations map[string]string) {
	shard, ok := r.Labels[shardLabel]
	if !ok {
		shard = "tenants"
	}
	r.Labels, r.Annotations = addPrefix(labels), addPrefix(annotations)
	maps.Copy(r.Labels, r.lineage())
	r.Labels[shardLabel] = shard
}

// lineage gives the labels that tie an object to this application.
func (r *release) lineage() map[string]string {
	return map[string]string{groupLabel: appsGroup, kindLabel: r.kind.Kind, nameLabel: r.appName()}
}

// healthy is what Helm waits for in a HelmRelease that it has applied.
func (r *release) healthy() bool {
	return r.DeletionTimestamp == nil && r.status.observedGeneration == r.Generation &&
		r.status.condition(reconciling).Type == "" && r.status.condition(ready).Status == metav1.ConditionTrue
}

// application shows a release as the apps group does.
func (s *Server) application(r *release) *application {
	app := &application{
		TypeMeta: metav1.TypeMeta{Kind: r.kind.Kind, APIVersion: s.catalog.apiVersion()},
		Metadata: metav1.ObjectMeta{
			Name: r.appName(), Namespace: r.Namespace, UID: r.UID, ResourceVersion: r.ResourceVersion,
			CreationTimestamp: r.CreationTimestamp, DeletionTimestamp: r.DeletionTimestamp,
			Labels: cutPrefix(r.Labels), Annotations: cutPrefix(r.Annotations),
		},
		Spec:   r.served,
		Status: applicationStatus{Version: r.status.attemptedVersion},
	}
	for _, condition := range r.status.conditions {
		if condition.Type == ready || condition.Type == released {
			condition.ObservedGeneration = 0
			app.Status.Conditions = append(app.Status.Conditions, condition)
		}
	}
	if r.workloads != nil {
		app.Status.Conditions = append(app.Status.Conditions, *r.workloads)
	}
	if r.kind.Kind == tenantKind {
		app.Status.Namespace = tenantNamespace(r.Namespace, r.appName())
		app.Status.ExternalIPsCount = s.countLoadBalancers(app.Status.Namespace)
	}
	return app
}

// helmRelease shows a release as Flux's group does, without the settings of the install.
func (r *release) helmRelease() spec.Object {
	settings := spec.Object{"interval": "5m0s"}
	if r.values != nil {
		settings["values"] = r.values
	}
	if r.suspended {
		settings["suspend"] = true
	}
	return spec.Object{
		"apiVersion": helmReleases.apiVersion, "kind": helmReleases.kind,
		"metadata": &r.ObjectMeta, "spec": settings, "status": r.status.shown(),
	}
}

func addPrefix(entries map[string]string) map[string]string {
	prefixed := map[string]string{}
	for key, value := range entries {
		prefixed[metadataPrefix+key] = value
	}
	return prefixed
}

func cutPrefix(entries map[string]string) map[string]string {
	own := map[string]string{}
	for key, value := range entries {
		if short, ok := strings.CutPrefix(key, metadataPrefix); ok {
			own[short] = value
		}
	}
	return own
}

// now has the API's precision of one second.
func now() metav1.Time {
	return metav1.NewTime(time.Now().Truncate(time.Second))
}
