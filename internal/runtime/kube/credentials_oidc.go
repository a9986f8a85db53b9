package kube

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // registers the one auth-provider that kubectl still has
	"k8s.io/client-go/rest"
)

// authProviderSignIn asks a kubeconfig's auth-provider, which refreshes its
// token and saves the new one in the kubeconfig, as it does for kubectl.
// As part of the transport, it would wait for ever for an issuer that does not answer.
func authProviderSignIn(connection *rest.Config) (signInFunc, error) {
	name := "auth-provider " + connection.AuthProvider.Name
	provider, err := rest.GetAuthProvider(connection.Host, connection.AuthProvider, connection.AuthConfigPersister)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return func(ctx context.Context) (credential, error) {
		// The provider takes no context, and gives its token only to a request.
		var reader tokenReader
		done := make(chan error, 1)
		go func() {
			_, err := provider.WrapTransport(&reader).RoundTrip(&http.Request{}) //nolint:bodyclose // Nothing is sent.
			done <- err
		}()
		select {
		case <-ctx.Done():
			return credential{}, fmt.Errorf("%s, asking its identity provider for a token: %w", name, context.Cause(ctx))
		case err := <-done:
			if err != nil {
				return credential{}, fmt.Errorf("%s: %w", name, err)
			}
			// The provider knows when its token ends, so each request asks it.
			return credential{token: reader.token, expires: time.Now()}, nil
		}
	}, nil
}

// tokenReader is a transport that keeps a request's token, and sends nothing.
type tokenReader struct{ token string }

func (r *tokenReader) RoundTrip(request *http.Request) (*http.Response, error) {
	r.token = strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")
	return &http.Response{Body: http.NoBody}, nil
}
