package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var helmReleaseGroupResource = schema.GroupResource{Group: "helm.toolkit.fluxcd.io", Resource: "helmreleases"}

// passOn gives the client what kube-apiserver said of a HelmRelease. Up to v1.6.3 only the text arrives, as a 500.
func (s *Server) passOn(verb string, refusal error) error {
	text := fmt.Sprintf("failed to %s HelmRelease: %s", verb, refusal.Error())
	if typed, ok := errors.AsType[*apierrors.StatusError](refusal); ok && s.forwardsOptions() {
		status := typed.ErrStatus
		status.Message = text
		return &apierrors.StatusError{ErrStatus: status}
	}
	return errors.New(text)
}

func deleteOptions(c *call) (options metav1.DeleteOptions) {
	if c.Method == http.MethodDelete {
		_ = json.Unmarshal(c.body, &options) // A DELETE needs no body.
	}
	return options
}

// isDryRun is false on a server that carries dry runs out.
func (s *Server) isDryRun(c *call) bool {
	return s.forwardsOptions() && (c.URL.Query().Has("dryRun") || len(deleteOptions(c).DryRun) > 0)
}

// checkDeletePrecondition passes everything on a server that ignores preconditions.
func (s *Server) checkDeletePrecondition(c *call, resource schema.GroupResource, name, uid string) error {
	wanted := deleteOptions(c).Preconditions
	if !s.forwardsOptions() || wanted == nil || wanted.UID == nil || string(*wanted.UID) == uid {
		return nil
	}
	return apierrors.NewConflict(resource, name, fmt.Errorf("precondition failed: UID in precondition: %s, UID in object meta: %s", *wanted.UID, uid))
}

// serveOrdinaryWithOptions adds dry runs and delete preconditions to the aggregated server's own kinds, from the release that has them.
func (s *Server) serveOrdinaryWithOptions(c *call, kind *ordinaryKind) (reply, error) {
	place := kind.in(c.namespace)
	switch place.resource {
	case tenantSecrets:
		place.resource = secrets
	case securityGroups.in("").resource:
	default:
		return s.serveOrdinary(c, kind)
	}
	if current := s.objects[place][c.name]; current != nil {
		if err := s.checkDeletePrecondition(c, c.resource(), c.name, at[string](current, "metadata", "uid")); err != nil {
			return reply{}, err
		}
	}
	if s.isDryRun(c) {
		before := maps.Clone(s.objects[place])
		defer func() { s.objects[place] = before }()
	}
	return s.serveOrdinary(c, kind)
}
