package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// item is an object with what selectors and watches need to know about it.
type item struct {
	namespace, name, resourceVersion string
	labels                           map[string]string
	body                             any
}

// watch is the body of a reply that streams. It gives the matching objects as they are now.
type watch func() []item

// list answers a LIST or a watch. Like the real server, it ignores limit.
func (s *Server) list(c *call, kind string, all func() []item) (reply, error) {
	matches, err := parseSelectors(c)
	if err != nil {
		return reply{}, apierrors.NewBadRequest(err.Error())
	}
	selected := func() []item {
		return slices.DeleteFunc(all(), func(candidate item) bool { return !matches(candidate) })
	}
	if c.verb() == "watch" {
		return success(watch(selected))
	}
	bodies := spec.List{}
	for _, found := range selected() {
		bodies = append(bodies, found.body)
	}
	return success(spec.Object{
		"kind": kind + "List", "apiVersion": c.apiVersion(),
		"metadata": spec.Object{"resourceVersion": strconv.Itoa(s.revision)}, "items": bodies,
	})
}

func parseSelectors(c *call) (func(item) bool, error) {
	byLabel, err := labels.Parse(c.URL.Query().Get("labelSelector"))
	if err != nil {
		return nil, err
	}
	byField, err := fields.ParseSelector(c.URL.Query().Get("fieldSelector"))
	if err != nil {
		return nil, err
	}
	const name, namespace = "metadata.name", "metadata.namespace"
	for _, requirement := range byField.Requirements() {
		if requirement.Field != name && requirement.Field != namespace {
			return nil, fmt.Errorf("%q is not a known field selector: only %q, %q", requirement.Field, name, namespace)
		}
	}
	return func(candidate item) bool {
		return byLabel.Matches(labels.Set(candidate.labels)) &&
			byField.Matches(fields.Set{name: candidate.name, namespace: candidate.namespace})
	}, nil
}

// stream sends changes until the client leaves. Like the real server it keeps no
// history: whatever exists arrives as ADDED, and a missed delete never arrives.
func (s *Server) stream(w http.ResponseWriter, c *call, current watch) {
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	send := func(event string, changed item) {
		_ = encoder.Encode(spec.Object{"type": event, "object": changed.body}) // The flush below fails too.
	}
	sent := map[string]item{}
	for {
		items, changed := s.observe(current)
		gone := maps.Clone(sent)
		for _, found := range items {
			key := found.namespace + "/" + found.name
			if previous, seen := sent[key]; !seen {
				send("ADDED", found)
			} else if previous.resourceVersion != found.resourceVersion {
				send("MODIFIED", found)
			}
			sent[key] = found
			delete(gone, key)
		}
		for key, last := range gone {
			send("DELETED", last)
			delete(sent, key)
		}
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-c.Context().Done():
			return
		}
	}
}

// observe takes the lock, and gives the objects and a channel that closes at the next write.
func (s *Server) observe(current watch) ([]item, <-chan struct{}) {
	defer s.lock()()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return current(), s.changed
}
