package kube

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
)

// client-go logs to standard error, and can print credentials there.
func init() {
	klog.SetSlogLogger(slog.New(slog.DiscardHandler))
}

// Client is a connection to one cluster. It is safe for concurrent use.
type Client struct {
	http   *http.Client
	server string
	// renewable is set if a 401 makes a credential plugin sign in again.
	renewable  bool
	policy     RetryPolicy
	health     health
	lists      listCache
	wholeLists wholeLists
	discovered loadCache[groupEndpoints]
	schemas    loadCache[specSchemas]
	refusals   loadCache[bool]
}

// New resolves the settings and the KUBE_* variables. It makes no request.
func New(config Config) (*Client, error) {
	connection, err := config.resolve()
	if err != nil {
		return nil, err
	}
	connection.Transport = config.Transport
	connection.UserAgent = cmp.Or(config.UserAgent, "terraform-provider-cozystack")
	server, _, err := rest.DefaultServerUrlFor(connection)
	if err != nil {
		// The error quotes the value, which may hold a password.
		return nil, errors.New("host (KUBE_HOST, or the kubeconfig's server) must be a URL or a host:port pair")
	}
	policy := config.Retry.withDefaults()
	transport, err := newTransport(connection, policy)
	if err != nil {
		return nil, fmt.Errorf("credentials and certificates for %s: %w", server.Redacted(), err)
	}
	_, renewable := transport.(*authenticator)
	return &Client{
		http: &http.Client{
			Transport: transport,
			// The transport would hand the credentials to a redirect's target.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		server:    strings.TrimSuffix(server.String(), "/"),
		renewable: renewable,
		policy:    policy,
		lists:     listCache{lag: policy.Lag},
	}, nil
}
