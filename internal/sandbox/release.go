package sandbox

import (
	"encoding/json"
	"maps"
	"slices"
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

// Condition is a status condition, without its time.
type Condition struct{ Type, Status, Reason, Message string }

// release is one version of a HelmRelease. A stored version is never changed,
// nor are its maps and slices, so replies and stale reads can share it.
type release struct {
	metav1.ObjectMeta
	kind *appKind
	// values are canonical JSON, or nil. served is what the API shows for them.
	values, served json.RawMessage
	suspended      bool

	conditions         []metav1.Condition
	workloads          *metav1.Condition
	attemptedVersion   string
	observedGeneration int64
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
	r := release{kind: kind, observedGeneration: -1, ObjectMeta: metav1.ObjectMeta{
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

// setConditions replaces the conditions. One that says the same as before keeps its time.
func (r *release) setConditions(conditions ...Condition) {
	previous := r.conditions
	r.conditions, r.observedGeneration = nil, r.Generation
	for _, condition := range conditions {
		stamped := condition.stamped()
		if i := slices.IndexFunc(previous, condition.matches); i >= 0 {
			stamped.LastTransitionTime = previous[i].LastTransitionTime
		}
		stamped.ObservedGeneration = r.Generation
		r.conditions = append(r.conditions, stamped)
	}
}

func (c Condition) stamped() metav1.Condition {
	return metav1.Condition{Type: c.Type, Status: metav1.ConditionStatus(c.Status), Reason: c.Reason, Message: c.Message, LastTransitionTime: now()}
}

func (c Condition) matches(other metav1.Condition) bool {
	return c == Condition{other.Type, string(other.Status), other.Reason, other.Message}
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
		Status: applicationStatus{Version: r.attemptedVersion},
	}
	for _, condition := range r.conditions {
		if condition.Type == "Ready" || condition.Type == "Released" {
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
	status := spec.Object{"observedGeneration": r.observedGeneration}
	if len(r.conditions) > 0 {
		status["conditions"] = r.conditions
	}
	if r.attemptedVersion != "" {
		status["lastAttemptedRevision"] = r.attemptedVersion
	}
	return spec.Object{
		"apiVersion": helmReleases.apiVersion, "kind": helmReleases.kind,
		"metadata": &r.ObjectMeta, "spec": settings, "status": status,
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
