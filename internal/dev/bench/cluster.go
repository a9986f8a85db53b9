package main

import (
	"context"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// cluster is the server under the provider.
type cluster struct {
	name, namespace string
	// direct and distant are kubeconfig files. The second leads through a
	// loopback proxy that delays and counts requests.
	direct, distant string
	requests        atomic.Int64
	// hideOutputs makes the proxy deny what outputs are read from.
	hideOutputs atomic.Bool
	client      *kube.Client
	closers     []func()
}

func openCluster(s settings, scratch string) (*cluster, error) {
	c := &cluster{name: "the sandbox", namespace: sandbox.RootNamespace, distant: filepath.Join(scratch, "distant.kubeconfig")}
	var err error
	if s.kubeconfig == "" {
		c.direct = filepath.Join(scratch, "kubeconfig")
		err = c.startSandbox(sandbox.Options{NoRequestLog: true})
	} else {
		c.name, c.namespace = "a real server", s.namespace
		c.direct, err = absolute(s.kubeconfig)
	}
	if err == nil {
		err = c.connect()
	}
	if err == nil {
		err = c.startProxy(s.latency)
	}
	if err != nil {
		c.close()
	}
	return c, err
}

// absolute expands a leading ~, which make passes on as it is.
func absolute(file string) (string, error) {
	if below, ok := strings.CutPrefix(file, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, below), err
	}
	return filepath.Abs(file)
}

func (c *cluster) close() {
	for _, stop := range slices.Backward(c.closers) {
		stop()
	}
}

func (c *cluster) startSandbox(options sandbox.Options) error {
	server, err := sandbox.Start(options)
	if err != nil {
		return err
	}
	c.closers = append(c.closers, server.Close)
	return os.WriteFile(c.direct, server.Kubeconfig(sandbox.Admin), 0o600)
}

// connect makes the client. Like tofu's, it must see none of the shell's
// KUBE_ variables, which may name another cluster.
func (c *cluster) connect() (err error) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KUBE") {
			if err := os.Unsetenv(name); err != nil {
				return err
			}
		}
	}
	c.client, err = kube.New(kube.Config{ConfigPath: c.direct})
	return err
}

func (c *cluster) startProxy(latency time.Duration) error {
	config, err := clientcmd.BuildConfigFromFlags("", c.direct)
	if err != nil {
		return err
	}
	target, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return err
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return err
	}
	forward := &httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Header.Del("Authorization")
	}}
	// The proxy adds the user's credentials, so it asks for a token of its own.
	token := rand.Text()
	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			http.Error(w, "wrong token", http.StatusUnauthorized)
			return
		}
		c.requests.Add(1)
		time.Sleep(latency)
		if c.hideOutputs.Load() {
			withoutOutputs(w, r, forward)
		} else {
			forward.ServeHTTP(w, r)
		}
	}))
	proxy.EnableHTTP2 = true
	proxy.StartTLS()
	c.closers = append(c.closers, proxy.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: proxy.Certificate().Raw})
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"proxy": {Server: proxy.URL, CertificateAuthorityData: authority}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"proxy": {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"proxy": {Cluster: "proxy", AuthInfo: "proxy"}},
		CurrentContext: "proxy",
	}, c.distant)
}

// members returns the objects of a fleet that exist.
func (c *cluster) members(ctx context.Context, f fleet) ([]*api.Object, error) {
	apps, err := c.client.List(ctx, f.resource, c.namespace, "")
	return slices.DeleteFunc(apps, func(app *api.Object) bool { return !strings.HasPrefix(app.Name, f.id+"-") }), err
}

// awaitReady returns once every object of a fleet is ready.
func (c *cluster) awaitReady(ctx context.Context, f fleet, interval time.Duration) error {
	for {
		apps, err := c.members(ctx, f)
		if err != nil || len(slices.DeleteFunc(apps, notReady)) == f.size {
			return err
		}
		time.Sleep(interval)
	}
}

func notReady(app *api.Object) bool {
	return !slices.ContainsFunc(app.Conditions, func(c api.Condition) bool { return c.Type == "Ready" && c.Status == "True" })
}

// remove deletes a fleet, also after an interrupt and whatever its state holds.
func (c *cluster) remove(ctx context.Context, f fleet) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	apps, err := c.members(ctx, f)
	var deletes errgroup.Group
	deletes.SetLimit(50)
	for _, app := range apps {
		deletes.Go(func() error {
			ref := api.Ref{Resource: f.resource, Namespace: app.Namespace, Name: app.Name}
			if err := c.client.Delete(ctx, ref, app); err != nil {
				return err
			}
			return c.client.AwaitGone(ctx, ref, app.UID)
		})
	}
	if err = errors.Join(err, deletes.Wait()); err != nil {
		return fmt.Errorf("%s objects named %s-* may be left in %s: %w", f.resource.Kind, f.id, c.namespace, err)
	}
	return nil
}
