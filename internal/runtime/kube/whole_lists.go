package kube

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// wholeLists keeps decoded LISTs, because the rules of every resource in a plan may ask for the same one.
type wholeLists struct {
	mutex  sync.Mutex
	recent map[collection]*wholeList
}

type wholeList struct {
	started time.Time
	objects *sharedLoad[[]spec.Object]
}

// Objects lists any resource at exactly that API version. An empty namespace is for a
// kind that has none. The caller must not change the result, which others may share.
// With [Listed], the list may be a few seconds older than this client's last write.
func (c *Client) Objects(ctx context.Context, apiVersion, plural, namespace string, freshness Freshness) ([]spec.Object, error) {
	served, err := schema.ParseGroupVersion(apiVersion)
	if err != nil {
		return nil, err
	}
	at := endpoint{group: served.Group, version: served.Version, plural: plural}
	in := collection{endpoint: at, namespace: namespace, clusterScoped: namespace == ""}
	load := func(ctx context.Context) ([]spec.Object, error) {
		items, err := c.list(ctx, in)
		objects := make([]spec.Object, len(items))
		for index, item := range items {
			objects[index] = objectOf(item.text)
		}
		return objects, err
	}
	if freshness == Fresh {
		return load(ctx)
	}
	var notBefore time.Time
	if freshness == Shared {
		notBefore = c.lists.settledAt()
	}
	return c.wholeLists.join(in, notBefore, func() *sharedLoad[[]spec.Object] { return startLoad(ctx, load) }).wait(ctx)
}

// join returns a recent list that was started after notBefore, or starts one.
func (w *wholeLists) join(in collection, notBefore time.Time, start func() *sharedLoad[[]spec.Object]) *sharedLoad[[]spec.Object] {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	list := w.recent[in]
	if list == nil || !list.started.After(notBefore) || time.Since(list.started) > listIdleLifetime {
		list = &wholeList{started: time.Now(), objects: start()}
		if w.recent == nil {
			w.recent = map[collection]*wholeList{}
		}
		w.recent[in] = list
	}
	return list.objects
}

// settledAt returns the time from which the server's cache shows this client's last write.
func (l *listCache) settledAt() time.Time {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.lastWrite.Add(l.lag)
}
