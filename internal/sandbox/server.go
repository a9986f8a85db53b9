package sandbox

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/pki"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/version"
)

// RootNamespace is the namespace of tenant root, which exists from the start.
const RootNamespace = "tenant-root"

// Options are the settings of a [Server]. The zero value suits most tests.
type Options struct {
	// Charts are the kinds to serve. When nil, they are those of Release.
	Charts []chart.Chart
	// CRDs replace those of Release, unless there are none.
	CRDs []chart.Chart
	// Release names a release of the embedded ledger. The default is the newest that is no preview.
	// A later patch release, such as v1.6.5, has the schemas of the last one before it on its line, and
	// its own behaviour. A line alone, such as v1.7, stands for its last release.
	Release string
	// Delays pace Flux. The zero value stands for [EvenDelays] of 20 ms.
	Delays Delays
	// FluxPaused starts the server as after [Server.PauseFlux], with tenant root not yet installed.
	FluxPaused bool
	// Latency is added to every request.
	Latency time.Duration
	// NoRequestLog keeps [Server.Requests] empty, for a server that runs long.
	NoRequestLog bool
	// NoListener leaves [Server.Handler] as the only way in, so that the server can run on the clock of testing/synctest.
	NoListener bool
	// FrontProxyCA is the PEM authority of a kube-apiserver's proxy client certificate.
	// Such a client names the user in X-Remote-User and X-Remote-Group, and has checked its rights.
	FrontProxyCA []byte
	// ServerNames are further DNS names for the serving certificate.
	ServerNames []string
}

// Server is a running sandbox.
type Server struct {
	// URL is the server's address.
	URL string
	// CA is the PEM certificate that a client must trust.
	CA []byte

	options  Options
	endpoint *pki.Endpoint
	tokens   map[string]string

	// mu guards everything below. Unexported methods expect it to be held, unless they take it.
	mu         sync.Mutex
	closed     bool
	release    version.Version
	catalog    *catalog
	namespaces map[string]*namespace
	slots      map[string]map[string]*slot
	resources  []resource
	objects    map[collection]map[string]spec.Object
	ordinary   ordinary
	revision   int
	changed    chan struct{}
	flux       flux

	lag               Lag
	warnings          []string
	onCreate          CreateHook
	requests          []Request
	unlabelledWrites  int
	skippedUninstalls int
}

// Start serves a new sandbox until [Server.Close].
func Start(options Options) (*Server, error) {
	platform, err := findRelease(options.Release)
	if err != nil {
		return nil, err
	}
	options.Release = platform.recorded
	charts := options.Charts
	if charts == nil {
		if charts, err = platform.charts(); err != nil {
			return nil, err
		}
	}
	served, err := (&catalog{version: "v1alpha1"}).withCharts(charts)
	if err != nil {
		return nil, err
	}
	serve := pki.ServeOptions{Names: options.ServerNames}
	if options.FrontProxyCA != nil {
		serve.ClientCAs = x509.NewCertPool()
		if !serve.ClientCAs.AppendCertsFromPEM(options.FrontProxyCA) {
			return nil, errors.New("the front proxy's CA holds no PEM certificate")
		}
	}
	s := &Server{
		options:    options,
		tokens:     newTokens(),
		release:    platform.version,
		catalog:    served,
		namespaces: map[string]*namespace{},
		slots:      map[string]map[string]*slot{},
		resources:  builtInResources(),
		objects:    map[collection]map[string]spec.Object{},
		flux:       newFlux(cmp.Or(options.Delays, EvenDelays(defaultDelay)), options.FluxPaused),
	}
	if err := s.setUpOrdinary(); err != nil {
		return nil, err
	}
	if len(options.CRDs) > 0 {
		if err := s.serveCRDs(platform, options.CRDs); err != nil {
			return nil, err
		}
	}
	if !options.NoListener {
		if s.endpoint, err = pki.Serve(s.Handler(), serve); err != nil {
			return nil, fmt.Errorf("starting the server: %w", err)
		}
		s.URL, s.CA = s.endpoint.URL, s.endpoint.CA
	}
	defer s.lock()()
	s.addRootTenant()
	return s, nil
}

// Close stops the server and its Flux.
func (s *Server) Close() {
	if s.endpoint != nil {
		s.endpoint.Close()
	}
	defer s.lock()()
	s.closed = true
	for pending := range s.flux.steps {
		s.cancel(pending)
	}
}

// Handler gives the API without its listener. Requests still need a token.
func (s *Server) Handler() http.Handler {
	return http.HandlerFunc(s.serveHTTP)
}

// Token gives the bearer token of one of the users, such as [Admin]. It panics for any other name.
func (s *Server) Token(user string) string {
	token, ok := s.tokens[user]
	if !ok {
		panic(fmt.Sprintf("sandbox: there is no user %q", user))
	}
	return token
}

// Kubeconfig gives a kubeconfig for one of the users, such as [Admin].
func (s *Server) Kubeconfig(user string) []byte {
	return s.endpoint.Kubeconfig(user, s.Token(user), RootNamespace)
}

// lock takes the server's lock and returns what releases it.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	s.takeOverdueSteps()
	return func() {
		defer s.mu.Unlock()
		s.runFlux()
	}
}
