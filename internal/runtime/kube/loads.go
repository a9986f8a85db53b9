package kube

import (
	"context"
	"sync"
	"time"
)

// failureLifetime is how long a failed load is not tried again.
const failureLifetime = 30 * time.Second

// loadCache loads each key once, however many callers ask at the same time.
type loadCache[T any] struct {
	mutex sync.Mutex
	loads map[string]*sharedLoad[T]
}

func (m *loadCache[T]) get(ctx context.Context, key string, load func(context.Context) (T, error)) (T, error) {
	m.mutex.Lock()
	current := m.loads[key]
	if current == nil || current.finished() && current.err != nil && time.Since(current.ended) > failureLifetime {
		current = startLoad(ctx, load)
		if m.loads == nil {
			m.loads = map[string]*sharedLoad[T]{}
		}
		m.loads[key] = current
	}
	m.mutex.Unlock()
	return current.wait(ctx)
}

// peek returns what is loaded already, or the zero value.
func (m *loadCache[T]) peek(key string) (value T) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if current := m.loads[key]; current != nil && current.finished() {
		return current.value
	}
	return value
}

// sharedLoad is one load that many callers wait for. Its result may be read once it has finished.
type sharedLoad[T any] struct {
	done  chan struct{}
	value T
	err   error
	ended time.Time
}

// startLoad starts a load that outlives the caller who happened to ask first.
func startLoad[T any](ctx context.Context, load func(context.Context) (T, error)) *sharedLoad[T] {
	f := &sharedLoad[T]{done: make(chan struct{})}
	go func() {
		defer close(f.done)
		f.value, f.err = load(context.WithoutCancel(ctx))
		f.ended = time.Now()
	}()
	return f
}

func (f *sharedLoad[T]) finished() bool {
	select {
	case <-f.done:
		return true
	default:
		return false
	}
}

func (f *sharedLoad[T]) wait(ctx context.Context) (value T, err error) {
	select {
	case <-f.done:
		return f.value, f.err
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}
