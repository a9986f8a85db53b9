package kube

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// failure is one request that went wrong.
type failure struct {
	request string
	// group, plural and name are the object that the request was about, if it was about one.
	group, plural, name string
	// cause is set when no whole reply came. The other fields describe a reply.
	cause      error
	code       int
	retryAfter time.Duration
	status     struct {
		Reason  string
		Message string
		Details struct{ Name, Kind string }
	}
}

func refusal(request string, response *http.Response, body []byte) *failure {
	f := &failure{request: request, code: response.StatusCode}
	// A body that is no Status comes from a proxy, and may echo the request.
	_ = json.Unmarshal(body, &f.status)
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(header, 10, 32); err == nil {
		f.retryAfter = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(header); err == nil {
		f.retryAfter = time.Until(date)
	}
	return f
}

// failureOf returns the failed request behind err, or one that has no property.
func failureOf(err error) *failure {
	if f, ok := errors.AsType[*failure](err); ok {
		return f
	}
	return &failure{}
}

func (f *failure) Error() string {
	if f.cause != nil {
		return fmt.Sprintf("%s: %v", f.request, f.cause)
	}
	text := fmt.Sprintf("%s: %d %s", f.request, f.code, http.StatusText(f.code))
	switch {
	case f.code == http.StatusUnauthorized:
		return text + ": the credentials are missing, wrong or expired"
	case f.status.Message != "":
		return text + ": " + f.status.Message
	}
	return text
}

func (f *failure) Unwrap() error {
	switch {
	case f.code == http.StatusForbidden:
		return api.ErrForbidden
	case f.objectMissing():
		return api.ErrNotFound
	}
	return f.cause
}

// objectMissing reports a 404 that names the requested object. The aggregated server may name
// it by what it is stored as, such as a Secret. A 404 about anything else proves nothing.
func (f *failure) objectMissing() bool {
	details := f.status.Details
	switch {
	case f.code != http.StatusNotFound || f.name == "":
		return false
	case details.Kind == "helmreleases" && f.plural != "helmreleases":
		return strings.HasSuffix(details.Name, f.name)
	case f.group == kind.AppsGroup:
		return details.Name == f.name && details.Kind == f.plural
	}
	return details.Name == f.name && (details.Kind == f.plural || details.Kind != "namespaces" && details.Kind != "apiservices")
}

// noRoute reports a 404 about the path: an unknown group, version or plural.
func (f *failure) noRoute() bool {
	return f.code == http.StatusNotFound && f.status.Details.Name == ""
}

func (f *failure) noNamespace() bool {
	return f.code == http.StatusNotFound && f.status.Details.Kind == "namespaces"
}

// says reports whether a 409 or 500 holds the phrase. The server passes on
// what happened to the HelmRelease as text only.
func (f *failure) says(phrase string) bool {
	return (f.code == http.StatusConflict || f.code == http.StatusInternalServerError) &&
		strings.Contains(f.status.Message, phrase)
}

// temporary reports whether the same request may succeed later.
func (f *failure) temporary() bool {
	switch f.code {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	case 0:
		return f.cause != nil && !f.misconfigured()
	}
	return f.status.Reason == "ServerTimeout" || f.says("the object has been modified") || f.says("etcdserver: leader changed")
}

// ambiguous reports whether a write may have taken effect all the same.
func (f *failure) ambiguous() bool {
	if f.cause != nil {
		return !f.unreachable() && !f.misconfigured()
	}
	return f.code >= http.StatusInternalServerError && !f.says("already exists")
}

func (f *failure) unreachable() bool {
	network, ok := errors.AsType[*net.OpError](f.cause)
	return ok && (network.Op == "dial" || network.Op == "proxyconnect")
}

// misconfigured reports a refused TLS handshake or a failed credential plugin.
func (f *failure) misconfigured() bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](f.cause)
	text := f.cause.Error()
	return untrusted || errors.Is(f.cause, http.ErrSchemeMismatch) ||
		strings.Contains(text, "remote error: tls:") || errors.Is(f.cause, errSignIn)
}

// RefusesField reports whether the server called an object invalid because of a field, such as spec.size.
func RefusesField(err error, field string) bool {
	failed := failureOf(err)
	return failed.code == http.StatusUnprocessableEntity && strings.Contains(failed.status.Message, field)
}
