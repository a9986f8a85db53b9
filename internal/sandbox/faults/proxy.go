// Package faults is a loopback TLS proxy that breaks chosen requests to a sandbox.
//
//	proxy, err := faults.Start(server.Kubeconfig(sandbox.Admin))
//	fired := proxy.Inject(faults.Rule{Match: faults.Method("POST"), Fault: faults.LoseReply()})
//	// Use proxy.Kubeconfig(), then check that fired() is 1.
package faults

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/pki"
)

// Always is the Times of a rule that is never used up.
const Always = -1

// Rule says which requests meet a fault.
type Rule struct {
	// Match selects the requests that the rule counts. Nil selects all.
	Match Matcher
	// Nth is the first of them to meet the fault, counted from 1 since the rule was injected. Zero is 1.
	Nth int
	// Times is how many in a row meet it, or [Always]. Zero is 1.
	Times int
	Fault Fault
}

// Matcher selects requests.
type Matcher func(*http.Request) bool

// Method selects the requests with a method whose path holds each of the parts.
// The empty method stands for any.
func Method(method string, pathParts ...string) Matcher {
	return func(r *http.Request) bool {
		return (method == "" || r.Method == method) &&
			!slices.ContainsFunc(pathParts, func(part string) bool { return !strings.Contains(r.URL.Path, part) })
	}
}

// Mentions selects the requests whose path or body holds a text. Given an
// application's name, that is its POST and every request for it or for its outputs.
func Mentions(text string) Matcher {
	return func(r *http.Request) bool {
		body, _ := io.ReadAll(r.Body) // What was cut short is forwarded as it is.
		r.Body = io.NopCloser(bytes.NewReader(body))
		return strings.Contains(r.URL.Path, text) || bytes.Contains(body, []byte(text))
	}
}

// Request is an entry of the proxy's log.
type Request struct {
	Method, Path string
	Faulted      bool
}

// Proxy is a running proxy. Its methods are safe for concurrent use.
type Proxy struct {
	// URL is the proxy's address.
	URL string
	// CA is the PEM certificate that a client must trust.
	CA []byte

	endpoint  *pki.Endpoint
	transport *http.Transport
	forward   http.Handler
	token     string
	namespace string

	mu       sync.Mutex
	rules    []*activeRule
	requests []Request
}

type activeRule struct {
	Rule
	seen, fired int
}

// Start serves a proxy for the sandbox of a kubeconfig, until [Proxy.Close].
// It adds no credentials: the sandbox sees the caller's own token.
func Start(kubeconfig []byte) (*Proxy, error) {
	loaded, err := clientcmd.NewClientConfigFromBytes(kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	config, err := loaded.ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	if config.BearerToken == "" {
		return nil, errors.New("the kubeconfig has no token, which is all that the proxy can pass on")
	}
	namespace, _, namespaceErr := loaded.Namespace()
	target, targetErr := url.Parse(config.Host)
	trust, trustErr := rest.TLSConfigFor(rest.AnonymousClientConfig(config))
	if err := errors.Join(namespaceErr, targetErr, trustErr); err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	p := &Proxy{
		transport: &http.Transport{TLSClientConfig: trust, ForceAttemptHTTP2: true},
		token:     config.BearerToken,
		namespace: namespace,
	}
	p.forward = &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: p.transport,
		ErrorLog:  slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	// Over HTTP/2, a dropped request would only reset its stream.
	if p.endpoint, err = pki.Serve(http.HandlerFunc(p.serve), pki.ServeOptions{HTTP1: true}); err != nil {
		return nil, fmt.Errorf("starting the proxy: %w", err)
	}
	p.URL, p.CA = p.endpoint.URL, p.endpoint.CA
	return p, nil
}

// Close stops the proxy, and ends the requests that hang.
func (p *Proxy) Close() {
	p.endpoint.Close()
	p.transport.CloseIdleConnections()
}

// Kubeconfig gives a kubeconfig that reaches the sandbox through the proxy, as the same user.
func (p *Proxy) Kubeconfig() []byte {
	return p.endpoint.Kubeconfig("proxied", p.token, p.namespace)
}

// Inject adds a rule, and returns a function that tells how often it has fired.
// When several rules are due for one request, the oldest fires.
func (p *Proxy) Inject(rule Rule) (fired func() int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	active := &activeRule{Rule: rule}
	p.rules = append(p.rules, active)
	return func() int {
		p.mu.Lock()
		defer p.mu.Unlock()
		return active.fired
	}
}

// Reset removes the rules and empties the log.
func (p *Proxy) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rules, p.requests = nil, nil
}

// Requests gives the requests since the last [Proxy.Reset], oldest first.
func (p *Proxy) Requests() []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Count gives the number of requests since the last [Proxy.Reset].
func (p *Proxy) Count() int {
	return len(p.Requests())
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	if fault := p.choose(r); fault != nil {
		fault(w, r, p.forward)
		return
	}
	p.forward.ServeHTTP(w, r)
}

func (p *Proxy) choose(r *http.Request) Fault {
	p.mu.Lock()
	defer p.mu.Unlock()
	var chosen Fault
	for _, rule := range p.rules {
		if rule.Match != nil && !rule.Match(r) {
			continue
		}
		rule.seen++
		if chosen == nil && rule.seen >= rule.Nth && (rule.Times == Always || rule.fired < max(rule.Times, 1)) {
			rule.fired++
			chosen = rule.Fault
		}
	}
	p.requests = append(p.requests, Request{r.Method, r.URL.Path, chosen != nil})
	return chosen
}
