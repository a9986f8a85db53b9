package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
)

// errSignIn wraps every failure to get credentials. Such a request is not retried.
var errSignIn = errors.New("getting credentials")

// credential is what one sign-in gave.
type credential struct {
	token string
	// certificate and key are in PEM.
	certificate, key string
	// expires is zero if the sign-in gave no expiry.
	expires time.Time
}

// signInFunc fetches a credential. It returns soon after its context ends.
type signInFunc func(context.Context) (credential, error)

// authenticator is the transport of a connection whose credentials come from a plugin
// or an identity provider. All requests share one sign-in, since it may open a browser.
// client-go's own cannot be stopped, and starts anew for each request that fails.
type authenticator struct {
	connection *rest.Config
	signIn     signInFunc
	// limit ends a sign-in, and pause is how long a failed one is not repeated.
	limit, pause time.Duration

	mutex  sync.Mutex
	latest *session
	// transport presents certificate, which may be none.
	transport   http.RoundTripper
	certificate string
}

// session is one sign-in. The authenticator's mutex guards it.
type session struct {
	done    chan struct{}
	stop    context.CancelCauseFunc
	waiters int

	ended      time.Time
	credential credential
	transport  http.RoundTripper
	err        error
	// accepted and refused are the server's answers to the credential.
	accepted, refused bool
}

// newTransport returns the connection's transport, which is an [*authenticator] if it has to sign in.
func newTransport(connection *rest.Config, policy RetryPolicy) (http.RoundTripper, error) {
	signIn, err := signInFor(connection)
	if err != nil {
		return nil, err
	}
	plain := rest.CopyConfig(connection)
	plain.ExecProvider, plain.AuthProvider = nil, nil
	transport, err := rest.TransportFor(plain)
	if err != nil || signIn == nil {
		return transport, err
	}
	return &authenticator{
		connection: plain, signIn: signIn, transport: transport,
		limit: max(policy.Budget, policy.RequestTimeout), pause: policy.RequestTimeout,
	}, nil
}

// signInFor returns nil where the connection needs no sign-in. The order of precedence is kubectl's.
func signInFor(connection *rest.Config) (signInFunc, error) {
	switch {
	case connection.BearerToken != "" || connection.BearerTokenFile != "" || connection.Username != "":
		return nil, nil
	case connection.AuthProvider != nil:
		return authProviderSignIn(connection)
	case connection.ExecProvider == nil || len(connection.CertData) > 0 || connection.CertFile != "":
		return nil, nil
	}
	return pluginSignIn(connection)
}

type sessionKey struct{}

// authenticate returns the context for one request, once there are credentials.
func (a *authenticator) authenticate(ctx context.Context) (context.Context, error) {
	s, err := a.session(ctx)
	return context.WithValue(ctx, sessionKey{}, s), err
}

// RoundTrip takes a request whose context comes from authenticate.
func (a *authenticator) RoundTrip(request *http.Request) (*http.Response, error) {
	s := request.Context().Value(sessionKey{}).(*session)
	if s.credential.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+s.credential.token)
	}
	response, err := s.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if response.StatusCode == http.StatusUnauthorized {
		s.refused = true
	} else {
		s.accepted = true
	}
	return response, nil
}

// session returns a sign-in that has succeeded. The last caller to give up on one stops it.
func (a *authenticator) session(ctx context.Context) (*session, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	a.mutex.Lock()
	if a.latest == nil || a.latest.needsRenewal(a.pause) {
		a.latest = a.start()
	}
	s := a.latest
	s.waiters++
	a.mutex.Unlock()

	select {
	case <-s.done:
		return s, s.err
	case <-ctx.Done():
	}
	a.mutex.Lock()
	s.waiters--
	last := s.waiters == 0
	a.mutex.Unlock()
	if !last {
		return nil, fmt.Errorf("%w: %w", errSignIn, context.Cause(ctx))
	}
	s.stop(context.Cause(ctx))
	<-s.done
	return s, s.err
}

// needsRenewal reports whether it is time to sign in again.
func (s *session) needsRenewal(pause time.Duration) bool {
	switch {
	case s.ended.IsZero():
		return false
	case s.err != nil, s.refused && !s.accepted:
		// Another sign-in right now would end the same way.
		return time.Since(s.ended) > pause
	}
	return s.refused || !s.credential.expires.IsZero() && !time.Now().Before(s.credential.expires)
}

func (a *authenticator) start() *session {
	ctx, stop := context.WithCancelCause(context.Background())
	s := &session{done: make(chan struct{}), stop: stop}
	timer := time.AfterFunc(a.limit, func() { stop(fmt.Errorf("no result within %s", a.limit)) })
	go func() {
		defer close(s.done)
		defer stop(nil)
		defer timer.Stop()
		fetched, err := a.signIn(ctx)

		a.mutex.Lock()
		defer a.mutex.Unlock()
		if err == nil {
			err = a.useCertificate(fetched)
		}
		s.ended, s.credential, s.transport = time.Now(), fetched, a.transport
		if err != nil {
			s.err = fmt.Errorf("%w: %w", errSignIn, err)
		}
	}()
	return s
}

// useCertificate replaces the transport for a new client certificate, since that is sent only in a TLS handshake.
func (a *authenticator) useCertificate(fetched credential) error {
	if fetched.certificate == a.certificate {
		return nil
	}
	connection := rest.CopyConfig(a.connection)
	connection.CertData, connection.KeyData = []byte(fetched.certificate), []byte(fetched.key)
	transport, err := rest.TransportFor(connection)
	if err != nil {
		return err
	}
	utilnet.CloseIdleConnectionsFor(a.transport)
	a.transport, a.certificate = transport, fetched.certificate
	return nil
}
