package pki

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// Endpoint is an HTTPS server on a free loopback port, with an authority of its own.
type Endpoint struct {
	// URL is the server's address.
	URL string
	// CA is the PEM certificate that a client must trust.
	CA []byte

	server *http.Server
}

// ServeOptions are the optional settings of an [Endpoint].
type ServeOptions struct {
	// Names are further DNS names for the serving certificate.
	Names []string
	// ClientCAs verify the certificates of the clients that show one.
	ClientCAs *x509.CertPool
	// HTTP1 turns HTTP/2 off, so that a connection carries one request at a time.
	HTTP1 bool
}

// Serve starts an endpoint.
func Serve(handler http.Handler, options ServeOptions) (*Endpoint, error) {
	authority, err := NewAuthority("cozysandbox")
	if err != nil {
		return nil, err
	}
	pair, err := authority.Server(options.Names...)
	if err != nil {
		return nil, err
	}
	certificate, err := tls.X509KeyPair(pair.Certificate, pair.Key)
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	server := &http.Server{
		Handler:           handler,
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12},
		Protocols:         new(http.Protocols),
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetHTTP2(!options.HTTP1)
	if options.ClientCAs != nil {
		server.TLSConfig.ClientCAs = options.ClientCAs
		server.TLSConfig.ClientAuth = tls.VerifyClientCertIfGiven
	}
	go func() { _ = server.ServeTLS(listener, "", "") }() // It returns when Close is called.
	return &Endpoint{URL: "https://" + listener.Addr().String(), CA: authority.PEM, server: server}, nil
}

// Close stops the server and drops its connections.
func (e *Endpoint) Close() {
	_ = e.server.Close() // Nothing is left to do about a listener that does not close.
}

// Kubeconfig gives a kubeconfig for the endpoint, with one user and one context.
func (e *Endpoint) Kubeconfig(user, token, namespace string) []byte {
	return fmt.Appendf(nil, `apiVersion: v1
kind: Config
clusters:
- name: sandbox
  cluster:
    server: %[1]s
    certificate-authority-data: %[2]s
users:
- name: %[3]s
  user:
    token: %[4]s
contexts:
- name: sandbox
  context:
    cluster: sandbox
    user: %[3]s
    namespace: %[5]s
current-context: sandbox
`, e.URL, base64.StdEncoding.EncodeToString(e.CA), user, token, namespace)
}
