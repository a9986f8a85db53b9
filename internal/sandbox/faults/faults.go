package faults

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Fault handles a request in the proxy's place. It may pass it to forward, which reaches the sandbox.
type Fault func(w http.ResponseWriter, r *http.Request, forward http.Handler)

// Reply answers with a fixed response. A body that starts with a brace is sent as JSON, any other as text.
func Reply(code int, body string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		if strings.HasPrefix(body, "{") {
			w.Header().Set("Content-Type", "application/json")
		}
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body) // A client that has left needs no answer.
	}
}

// TooManyRequests answers 429 with a Retry-After header.
func TooManyRequests(retryAfterSeconds int) Fault {
	return func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		w.Header().Set("Retry-After", strconv.Itoa(retryAfterSeconds))
		Reply(http.StatusTooManyRequests, "Too many requests, please try again later.\n")(w, r, forward)
	}
}

// BadGateway answers 502, as a load balancer does.
func BadGateway() Fault {
	return Reply(http.StatusBadGateway, "bad gateway\n")
}

// Unavailable answers 503, as kube-apiserver does while the Cozystack server is down.
func Unavailable() Fault {
	return Reply(http.StatusServiceUnavailable, "service unavailable\n")
}

// InternalError answers 500 with a Status that has no reason, like the server's permanent errors.
func InternalError(message string) Fault {
	return replyStatus(metav1.Status{Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: message})
}

// Forbidden answers 403 for the request's object.
func Forbidden() Fault {
	return func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		resource, name := target(r)
		why := errors.New(`User "proxied" cannot ` + strings.ToLower(r.Method) + ` resource "` + resource.Resource + `" in API group "` + resource.Group + `"`)
		replyStatus(apierrors.NewForbidden(resource, name, why).ErrStatus)(w, r, forward)
	}
}

// FalseNotFound answers with a 404 that names the request's object, whether or not it exists.
func FalseNotFound() Fault {
	return func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		replyStatus(apierrors.NewNotFound(target(r)).ErrStatus)(w, r, forward)
	}
}

// Drop closes the connection. The request never reaches the sandbox.
// Go's HTTP client repeats a GET by itself when a reused connection drops.
func Drop() Fault {
	return func(http.ResponseWriter, *http.Request, http.Handler) {
		panic(http.ErrAbortHandler)
	}
}

// Hang holds the request until the client gives up. It never reaches the sandbox.
func Hang() Fault {
	return func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		// The server notices a client's leaving only once the body has been read.
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
		panic(http.ErrAbortHandler)
	}
}

// AfterForwarding lets the sandbox carry the request out, discards its answer, and then applies a fault.
func AfterForwarding(fault Fault) Fault {
	return func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		forward.ServeHTTP(httptest.NewRecorder(), r)
		fault(w, r, forward)
	}
}

// LoseReply lets the sandbox carry the request out, and then closes the connection.
func LoseReply() Fault {
	return AfterForwarding(Drop())
}

// Before runs a function and then forwards the request, to put an outside write between two requests.
func Before(act func()) Fault {
	return func(w http.ResponseWriter, r *http.Request, forward http.Handler) {
		act()
		forward.ServeHTTP(w, r)
	}
}

func replyStatus(status metav1.Status) Fault {
	status.TypeMeta = metav1.TypeMeta{Kind: "Status", APIVersion: "v1"}
	body, _ := json.Marshal(status) // A Status always encodes.
	return Reply(int(status.Code), string(body))
}

// target reads /apis/GROUP/VERSION/namespaces/NAMESPACE/PLURAL/NAME, or the same under /api.
func target(r *http.Request) (resource schema.GroupResource, name string) {
	if rest, ok := strings.CutPrefix(r.URL.Path, "/apis/"); ok {
		resource.Group, _, _ = strings.Cut(rest, "/")
	}
	_, rest, _ := strings.Cut(r.URL.Path, "/namespaces/")
	_, rest, _ = strings.Cut(rest, "/")
	resource.Resource, name, _ = strings.Cut(rest, "/")
	return resource, name
}
