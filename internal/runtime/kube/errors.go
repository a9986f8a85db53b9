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

// requestError is one request that went wrong.
type requestError struct {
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

func newReplyError(request string, response *http.Response, body []byte) *requestError {
	f := &requestError{request: request, code: response.StatusCode}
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

// asRequestError returns the failed request behind err, or an empty one, whose predicates are all false.
func asRequestError(err error) *requestError {
	if f, ok := errors.AsType[*requestError](err); ok {
		return f
	}
	return &requestError{}
}

func (f *requestError) Error() string {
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

func (f *requestError) Unwrap() error {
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
func (f *requestError) objectMissing() bool {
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

// pathNotServed reports a 404 about the path: an unknown group, version or plural.
func (f *requestError) pathNotServed() bool {
	return f.code == http.StatusNotFound && f.status.Details.Name == ""
}

func (f *requestError) namespaceMissing() bool {
	return f.code == http.StatusNotFound && f.status.Details.Kind == "namespaces"
}

// messageContains reports whether a 409 or 500 holds the phrase. Before v1.6.4 the server
// passes on an error about the HelmRelease as a 500, so only its text tells what it was.
func (f *requestError) messageContains(phrase string) bool {
	return (f.code == http.StatusConflict || f.code == http.StatusInternalServerError) &&
		strings.Contains(f.status.Message, phrase)
}

// temporary reports whether the same request may succeed later.
func (f *requestError) temporary() bool {
	switch f.code {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	case 0:
		return f.cause != nil && !f.misconfigured()
	}
	return f.status.Reason == "ServerTimeout" || f.messageContains("the object has been modified") || f.messageContains("etcdserver: leader changed")
}

// mayHaveTakenEffect reports whether a write may have taken effect despite the error.
func (f *requestError) mayHaveTakenEffect() bool {
	if f.cause != nil {
		return !f.unreachable() && !f.misconfigured()
	}
	return f.code >= http.StatusInternalServerError && !f.messageContains("already exists")
}

func (f *requestError) unreachable() bool {
	network, ok := errors.AsType[*net.OpError](f.cause)
	return ok && (network.Op == "dial" || network.Op == "proxyconnect")
}

// misconfigured reports a refused TLS handshake or a failed sign-in.
func (f *requestError) misconfigured() bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](f.cause)
	return untrusted || errors.Is(f.cause, http.ErrSchemeMismatch) ||
		strings.Contains(f.cause.Error(), "remote error: tls:") || errors.Is(f.cause, errSignIn)
}

// RefusesField reports whether the server called an object invalid because of a field, such as spec.size.
func RefusesField(err error, field string) bool {
	failed := asRequestError(err)
	return failed.code == http.StatusUnprocessableEntity && strings.Contains(failed.status.Message, field)
}
