package kube

import (
	"context"
	"net/http"
	"slices"
	"sync"

	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// Warnings collects the server's Warning headers.
type Warnings struct {
	mutex sync.Mutex
	texts []string
}

type warningsKey struct{}

// WithWarnings returns a context whose requests report to the returned collector.
func WithWarnings(ctx context.Context) (context.Context, *Warnings) {
	warnings := &Warnings{}
	return context.WithValue(ctx, warningsKey{}, warnings), warnings
}

// All returns each distinct warning, in order of arrival.
func (w *Warnings) All() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.Clone(w.texts)
}

func collectWarnings(ctx context.Context, header http.Header) {
	w, ok := ctx.Value(warningsKey{}).(*Warnings)
	if !ok {
		return
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	parsed, _ := utilnet.ParseWarningHeaders(header.Values("Warning"))
	for _, warning := range parsed {
		// Kubernetes uses code 299; the others come from caches on the way.
		if warning.Code == 299 && !slices.Contains(w.texts, warning.Text) {
			w.texts = append(w.texts, warning.Text)
		}
	}
}
