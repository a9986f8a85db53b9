package sandbox

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// controllerDelay is how long the controllers of ordinary objects take over each step.
const controllerDelay = 20 * time.Millisecond

// controllers stand in for the backup controllers, the operator and the others that act on ordinary objects.
type controllers struct {
	paused bool
	// due is the time of the next round, if one was asked for.
	due time.Time
	// failures are the messages with which jobs fail, by name.
	failures map[string]string
	restores int
	// volumes are the data of applications, by uid. archived is the backup storage, oldest first.
	volumes  map[types.UID]*volume
	archived []*archivedBackup
}

// finalizers are what the controllers put on their objects, and take off once those are being deleted.
var finalizers = map[string]string{
	"RestoreJob": "backups.cozystack.io/cleanup", "Backup": "backups.cozystack.io/cleanup",
	"SecurityGroup": "sdn.cozystack.io/securitygroup-membership",
}

// notifyControllers asks for a round. A round that changes something asks for the next.
func (s *Server) notifyControllers() {
	if c := &s.ordinary.controllers; c.due.IsZero() && !c.paused {
		c.due = time.Now().Add(controllerDelay)
		time.AfterFunc(controllerDelay, func() { s.lock()() })
	}
}

// runControllers runs the round that was asked for, if any.
func (s *Server) runControllers() {
	c := &s.ordinary.controllers
	asked := !c.due.IsZero()
	if c.due = (time.Time{}); !asked || s.closed || c.paused {
		return
	}
	for _, kind := range s.ordinary.kinds {
		if _, isView := kind.storage.(secretView); isView {
			continue
		}
		for _, found := range s.objectItems(kind.in("").resource, "") {
			if current := s.objects[kind.in(found.namespace)][found.name]; current != nil {
				s.amend(kind, current, func(next spec.Object) { s.step(kind, next) })
			}
		}
	}
}

// step moves one object on, in place.
func (s *Server) step(kind *ordinaryKind, o spec.Object) {
	if finalizer, has := finalizers[kind.kind]; has {
		held := at[spec.List](o, "metadata", "finalizers")
		switch i := slices.Index(held, spec.Value(finalizer)); {
		case isDeleting(o) && i >= 0:
			metadataOf(o)["finalizers"] = slices.Delete(held, i, i+1)
		case !isDeleting(o) && i < 0:
			metadataOf(o)["finalizers"] = append(held, finalizer)
		}
	}
	if isDeleting(o) {
		return
	}
	switch kind {
	case backupJobs:
		s.stepBackupJob(o)
	case restoreJobs:
		s.stepRestoreJob(o)
	case importTasks:
		s.stepImportTask(o)
	case packages:
		s.stepPackage(o)
	case packageSources:
		ready := Condition{Status: "True", Reason: "Succeeded"}
		if at[spec.Object](o, "spec", "sourceRef") == nil {
			ready = Condition{Status: "Unknown", Reason: "SourceRefNotSet", Message: "there is no source to take artifacts from"}
		}
		setReady(o, ready)["observedGeneration"] = metadataOf(o)["generation"]
	case tenantGateways, importSources:
		setReady(o, Condition{Status: "True", Reason: "Reconciled"})["observedGeneration"] = metadataOf(o)["generation"]
		statusOf(o)["observedGeneration"] = metadataOf(o)["generation"]
	}
}

// stepPackage says nothing about which generation it saw, and does not look at components.
func (s *Server) stepPackage(o spec.Object) {
	source, variant := s.objects[packageSources.in("")][nameOf(o)], at[string](o, "spec", "variant")
	if variant == "" {
		variant = "default"
	}
	switch {
	case source == nil:
		setReady(o, Condition{Status: "False", Reason: "PackageSourceNotFound", Message: "no PackageSource is named " + nameOf(o)})
	case !slices.ContainsFunc(at[spec.List](source, "spec", "variants"), func(v spec.Value) bool { return at[string](v, "name") == variant }):
		setReady(o, Condition{Status: "False", Reason: "VariantNotFound", Message: fmt.Sprintf("the source has no variant %q", variant)})
	default:
		setReady(o, Condition{Status: "True", Reason: "ReconciliationSucceeded"})
	}
}

func statusOf(o spec.Object) spec.Object {
	if o["status"] == nil {
		o["status"] = spec.Object{}
	}
	return at[spec.Object](o, "status")
}

// setReady makes Ready the only condition, and gives it. It keeps its time while its status stays.
func setReady(o spec.Object, ready Condition) spec.Object {
	ready.Type = "Ready"
	text, _ := json.Marshal(ready.stamped())
	condition := object(text)
	for _, previous := range at[spec.List](o, "status", "conditions") {
		if at[string](previous, "status") == ready.Status {
			condition["lastTransitionTime"] = at[string](previous, "lastTransitionTime")
		}
	}
	statusOf(o)["conditions"] = spec.List{condition}
	return condition
}
