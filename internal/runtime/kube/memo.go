package kube

import (
	"context"
	"sync"
	"time"
)

// failureLifetime is how long a failed load is not tried again.
const failureLifetime = 30 * time.Second

// memo loads each key once, however many callers ask at the same time.
type memo[T any] struct {
	mutex   sync.Mutex
	flights map[string]*flight[T]
}

func (m *memo[T]) get(ctx context.Context, key string, load func(context.Context) (T, error)) (T, error) {
	m.mutex.Lock()
	current := m.flights[key]
	if current == nil || current.landed() && current.err != nil && time.Since(current.ended) > failureLifetime {
		current = launch(ctx, load)
		if m.flights == nil {
			m.flights = map[string]*flight[T]{}
		}
		m.flights[key] = current
	}
	m.mutex.Unlock()
	return current.wait(ctx)
}

// peek returns what is loaded already, or the zero value.
func (m *memo[T]) peek(key string) (value T) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if current := m.flights[key]; current != nil && current.landed() {
		return current.value
	}
	return value
}

// flight is one load that many callers wait for. Its result may be read once it has landed.
type flight[T any] struct {
	done  chan struct{}
	value T
	err   error
	ended time.Time
}

// launch starts a load that outlives the caller who happened to ask first.
func launch[T any](ctx context.Context, load func(context.Context) (T, error)) *flight[T] {
	f := &flight[T]{done: make(chan struct{})}
	go func() {
		defer close(f.done)
		f.value, f.err = load(context.WithoutCancel(ctx))
		f.ended = time.Now()
	}()
	return f
}

func (f *flight[T]) landed() bool {
	select {
	case <-f.done:
		return true
	default:
		return false
	}
}

func (f *flight[T]) wait(ctx context.Context) (value T, err error) {
	select {
	case <-f.done:
		return f.value, f.err
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}
