package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// serveApps answers for the apps group.
func (s *Server) serveApps(c *call) (reply, error) {
	kind := s.catalog.served[c.plural]
	if kind == nil || c.sub != "" || c.namespace == "" && c.name != "" {
		return reply{}, errNoResource
	}
	switch verb, named := c.verb(), c.name != ""; {
	case verb == "list" || verb == "watch":
		return s.list(c, kind.Kind, func() []item { return s.appItems(kind, c.namespace) })
	case verb == "get":
		found, err := s.lookUp(c, kind)
		if err != nil {
			return reply{}, err
		}
		return success(s.application(found))
	case verb == "create" && !named && c.namespace != "":
		return s.create(c, kind, c.body)
	case verb == "update" && named:
		found, err := s.lookUp(c, kind)
		if err != nil {
			return reply{}, err
		}
		return s.update(c, found, c.body)
	case verb == "patch" && named:
		return s.patch(c, kind)
	case verb == "delete" && named:
		return s.delete(c, kind)
	}
	return reply{}, errNoMethod
}

// lookUp reads from the cache, which may lag.
func (s *Server) lookUp(c *call, kind *appKind) (*release, error) {
	found := s.slots[c.namespace][kind.Prefix+c.name].cached()
	if found == nil || found.kind.Kind != kind.Kind {
		return nil, apierrors.NewNotFound(c.resource(), c.name)
	}
	return found, nil
}

func (s *Server) appItems(kind *appKind, namespace string) []item {
	var items []item
	for _, sl := range s.slotsIn(namespace) {
		// A list of one kind must not use up the stale reads of another.
		if sl.current != nil && sl.current.kind.Kind != kind.Kind {
			continue
		}
		if r := sl.cached(); r != nil && r.kind.Kind == kind.Kind {
			app := s.application(r)
			items = append(items, item{r.Namespace, app.Metadata.Name, r.ResourceVersion, app.Metadata.Labels, app})
		}
	}
	return items
}

func (s *Server) create(c *call, kind *appKind, body []byte) (reply, error) {
	app, err := s.decode(c, kind, body)
	if err != nil {
		return reply{}, err
	}
	if err := s.admitCreate(c, kind, app); err != nil {
		return reply{}, err
	}
	next := newRelease(kind, c.namespace, app.Metadata.Name)
	next.setMetadata(app.Metadata.Labels, app.Metadata.Annotations)
	next.setValues(s.mutate(kind, app))
	sl := s.slot(next.Namespace, next.Name)
	if err := checkCreate(&next, sl.current, app.Metadata.ResourceVersion); err != nil {
		return reply{}, s.passOn("create", err)
	}
	if s.isDryRun(c) {
		return reply{code: http.StatusCreated, body: s.application(&next)}, nil
	}
	created := s.application(s.save(sl, next))
	s.reconcile(sl)
	return reply{code: http.StatusCreated, body: created}, nil
}

// update rebuilds the release from the application. It ignores resourceVersion.
// Up to v1.6.4 it drops the finalizers and whatever else others had put on the release.
func (s *Server) update(c *call, cached *release, body []byte) (reply, error) {
	app, err := s.decode(c, cached.kind, body)
	if err != nil {
		return reply{}, err
	}
	if err := s.admit(c, cached.kind, app, cached.served); err != nil {
		return reply{}, err
	}
	sl := s.live(cached.kind, c.namespace, c.name)
	if sl == nil {
		return reply{}, s.passOn("update", apierrors.NewNotFound(helmReleaseGroupResource, cached.Name))
	}
	previous, next := sl.current, *sl.current
	next.setMetadata(app.Metadata.Labels, app.Metadata.Annotations)
	next.setValues(app.Spec)
	next.chartMade = false
	if s.putKeepsReleaseState() {
		keepForeign(next.Labels, previous.Labels)
		keepForeign(next.Annotations, previous.Annotations)
	} else {
		next.Finalizers, next.suspended = nil, false
	}
	if err := checkUpdate(&next, app.Metadata.UID); err != nil {
		return reply{}, s.passOn("update", err)
	}
	if s.isDryRun(c) {
		return success(s.application(&next))
	}
	if previous.suspended != next.suspended || previous.chartMade || !bytes.Equal(previous.values, next.values) {
		next.Generation++
	}
	if next.DeletionTimestamp != nil && len(next.Finalizers) == 0 {
		s.abandon(sl)
		return success(s.application(&next))
	}
	if sameRelease(previous, &next) {
		return success(s.application(previous))
	}
	updated := s.application(s.save(sl, next))
	if next.Generation != previous.Generation {
		s.reconcile(sl)
	}
	return success(updated)
}

// keepForeign carries over the labels or annotations that others put on a HelmRelease.
func keepForeign(next, previous map[string]string) {
	for key, value := range previous {
		if _, rebuilt := next[key]; !rebuilt && !strings.HasPrefix(key, metadataPrefix) {
			next[key] = value
		}
	}
}

func sameRelease(a, b *release) bool {
	first, _ := json.Marshal(a.helmRelease())
	second, _ := json.Marshal(b.helmRelease())
	return bytes.Equal(first, second)
}

// delete misses a release whose name label is wrong.
func (s *Server) delete(c *call, kind *appKind) (reply, error) {
	cached, err := s.lookUp(c, kind)
	if err != nil {
		return reply{}, err
	}
	if cached.Labels[nameLabel] != c.name {
		return reply{}, apierrors.NewNotFound(c.resource(), c.name)
	}
	sl := s.live(kind, c.namespace, c.name)
	if sl == nil {
		return reply{}, s.passOn("delete", apierrors.NewNotFound(helmReleaseGroupResource, cached.Name))
	}
	if err := s.checkDeletePrecondition(c, helmReleaseGroupResource, cached.Name, string(sl.current.UID)); err != nil {
		return reply{}, s.passOn("delete", err)
	}
	if sl.current.Labels[noDeleteLabel] == "true" {
		return reply{}, s.passOn("delete", apierrors.NewForbidden(helmReleaseGroupResource, cached.Name, errors.New("a policy protects what has the label "+noDeleteLabel)))
	}
	if !s.isDryRun(c) {
		s.beginDelete(sl)
	}
	return statusReply(metav1.Status{
		Status: metav1.StatusSuccess, Code: http.StatusOK, Details: &metav1.StatusDetails{Name: c.name, Kind: kind.Kind},
	}), nil
}

func (s *Server) beginDelete(sl *slot) {
	switch {
	case len(sl.current.Finalizers) == 0:
		s.abandon(sl)
	case sl.current.DeletionTimestamp == nil:
		s.edit(sl, func(next *release) { next.DeletionTimestamp, next.Generation = new(now()), next.Generation+1 })
		s.reconcile(sl)
	}
}
