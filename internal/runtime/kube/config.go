package kube

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Config holds the connection settings. One that is empty falls back to its
// KUBE_* variable, and then to the kubeconfig.
type Config struct {
	Host                 string
	Token                string
	ClusterCACertificate string
	ClientCertificate    string
	ClientKey            string
	ConfigPath           string
	ConfigPaths          []string
	ConfigContext        string
	ProxyURL             string
	TLSServerName        string
	Insecure             *bool
	InCluster            *bool
	Exec                 *Exec
	UserAgent            string
	Retry                RetryPolicy
	// Transport stands in for the network in tests.
	Transport http.RoundTripper
}

// Exec is a credential plugin. It never runs interactively.
type Exec struct {
	APIVersion string
	Command    string
	Args       []string
	Env        map[string]string
}

func (c Config) resolve() (*rest.Config, error) {
	c, err := c.withEnvironment()
	if err != nil {
		return nil, err
	}
	connection, err := c.base()
	if err != nil {
		return nil, err
	}
	connection.Host = cmp.Or(c.Host, connection.Host)
	if !strings.Contains(connection.Host, "://") {
		connection.Host = "https://" + connection.Host
	}
	c.applyTrust(connection)
	c.applyCredentials(connection)
	if c.ProxyURL != "" {
		proxy, err := url.Parse(c.ProxyURL)
		if err != nil || proxy.Host == "" || !slices.Contains([]string{"http", "https", "socks5"}, proxy.Scheme) {
			// The URL may hold a password.
			return nil, errors.New("proxy_url (KUBE_PROXY_URL) must be an http://, https:// or socks5:// URL")
		}
		connection.Proxy = http.ProxyURL(proxy)
	}
	return connection, nil
}

func (c Config) withEnvironment() (Config, error) {
	for variable, setting := range map[string]*string{
		"KUBE_HOST":                 &c.Host,
		"KUBE_TOKEN":                &c.Token,
		"KUBE_CLUSTER_CA_CERT_DATA": &c.ClusterCACertificate,
		"KUBE_PROXY_URL":            &c.ProxyURL,
		"KUBE_TLS_SERVER_NAME":      &c.TLSServerName,
	} {
		*setting = strings.TrimSpace(cmp.Or(*setting, os.Getenv(variable)))
	}
	var err error
	if c.Insecure == nil {
		c.Insecure, err = boolVariable("KUBE_INSECURE")
	}
	return c, err
}

func boolVariable(name string) (*bool, error) {
	switch text := strings.TrimSpace(os.Getenv(name)); strings.ToLower(text) {
	case "":
		return nil, nil
	case "true", "1":
		return new(true), nil
	case "false", "0":
		return new(false), nil
	default:
		return nil, fmt.Errorf("%s must be true or false, not %.8q", name, text)
	}
}

func (c Config) applyTrust(connection *rest.Config) {
	connection.ServerName = cmp.Or(c.TLSServerName, connection.ServerName)
	if c.ClusterCACertificate != "" {
		connection.CAData, connection.CAFile, connection.Insecure = []byte(c.ClusterCACertificate), "", false
	}
	if c.Insecure != nil {
		connection.Insecure = *c.Insecure
	}
	if connection.Insecure {
		connection.CAData, connection.CAFile = nil, ""
	}
}

func (c Config) applyCredentials(connection *rest.Config) {
	if c.Token != "" || c.Exec != nil || c.ClientCertificate != "" {
		// The kubeconfig's identity could otherwise win over the one that was asked for.
		connection.BearerToken, connection.BearerTokenFile = c.Token, ""
		connection.Username, connection.Password = "", ""
		connection.ExecProvider, connection.AuthProvider = c.Exec.provider(), nil
		connection.CertData, connection.CertFile = []byte(c.ClientCertificate), ""
	}
	if c.ClientKey != "" {
		connection.KeyData, connection.KeyFile = []byte(c.ClientKey), ""
	}
}

func (e *Exec) provider() *clientcmdapi.ExecConfig {
	if e == nil {
		return nil
	}
	provider := &clientcmdapi.ExecConfig{APIVersion: e.APIVersion, Command: e.Command, Args: e.Args}
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		provider.Env = append(provider.Env, clientcmdapi.ExecEnvVar{Name: name, Value: e.Env[name]})
	}
	return provider
}
