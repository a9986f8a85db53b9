package kube

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

const (
	// getsBeforeList is how many distinct objects of a collection get a GET each before it is listed.
	getsBeforeList = 5
	// A list lives while a plan keeps using it, up to a limit.
	listIdleLifetime = 20 * time.Second
	listLifetime     = 2 * time.Minute
)

// listing is the items of one LIST by name, left undecoded to save memory.
type listing map[string]json.RawMessage

// listCache serves the many reads of a plan from few LISTs.
type listCache struct {
	lag       time.Duration
	mutex     sync.Mutex
	lastWrite time.Time
	batches   map[collection]*batch
}

// batch is the recent reads of one collection.
type batch struct {
	started, used time.Time
	names         map[string]bool
	list          *sharedLoad[listing]
	// granted and refused say whether any single GET was allowed, or forbidden.
	granted, refused bool
}

// invalidate forgets every list, since a write can change other kinds and namespaces too.
func (l *listCache) invalidate() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.lastWrite, l.batches = time.Now(), nil
}

// join counts a read and returns the list that serves it, if it is time for one.
func (l *listCache) join(in collection, name string, start func() *sharedLoad[listing]) *sharedLoad[listing] {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	now := time.Now()
	if now.Sub(l.lastWrite) < l.lag {
		// A list might not show that write yet, and the apply's next write would discard it.
		return nil
	}
	b := l.batches[in]
	if b == nil || now.Sub(b.used) > listIdleLifetime || now.Sub(b.started) > listLifetime {
		b = &batch{started: now, names: map[string]bool{}}
		if l.batches == nil {
			l.batches = map[collection]*batch{}
		}
		l.batches[in] = b
	}
	b.used = now
	if b.list == nil {
		if b.names[name] = true; len(b.names) > getsBeforeList {
			b.list = start()
		}
	}
	return b.list
}

// record notes how a single GET ended.
func (l *listCache) record(in collection, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if b := l.batches[in]; b != nil {
		b.granted = b.granted || err == nil || errors.Is(err, api.ErrNotFound)
		b.refused = b.refused || api.OutOfReach(err)
	}
}

// allForbidden reports whether every recent GET was forbidden. A role with
// resourceNames allows some.
func (l *listCache) allForbidden(in collection) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	b := l.batches[in]
	return b != nil && b.refused && !b.granted
}

// sharedList returns the list that serves a read, or nil if the read needs a GET.
func (c *Client) sharedList(ctx context.Context, in collection, name string) (listing, error) {
	if err := in.checkName(name); err != nil {
		return nil, err
	}
	list := c.lists.join(in, name, func() *sharedLoad[listing] {
		return startLoad(ctx, func(ctx context.Context) (listing, error) { return listByName(ctx, c, in) })
	})
	if list == nil {
		return nil, nil
	}
	return list.wait(ctx)
}

func listByName(ctx context.Context, c *Client, in collection) (listing, error) {
	items, err := c.list(ctx, in)
	if err != nil {
		return nil, err
	}
	byName := make(listing, len(items))
	for _, item := range items {
		byName[item.Metadata.Name] = item.text
	}
	return byName, nil
}
