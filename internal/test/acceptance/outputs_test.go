package acceptance_test

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestEveryKindGivesATenantItsOutputsAndEffectiveValues(t *testing.T) {
	t.Parallel()
	w := harness.New(t, everyKindOptions(t))
	w.Store("SeaweedFS", "seaweedfs", `{}`) // A bucket is warned of without one.
	kinds := w.Provider.Kinds
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSA))
	w.Configure(demoResources(kinds) + demoLookups(kinds)).Apply().OK().BesideAccountWarnings().Quiet()

	// MongoDB's chart publishes its password only at its first upgrade.
	adminOnly := []string{"Bucket.credentials.app.region", "FoundationDB.cluster_file"}
	wantUsableOutputs(t, w, "cozy.local", append(adminOnly, "MongoDB.credentials"))
	state := w.State()
	for _, k := range kinds {
		var dropped []string
		effective, _ := asAttributes(k.Spec(), liveApp(t, w, k.Name, demoName(k)).Spec, spec.Path{k.Name}, &dropped)
		if dropped = slices.DeleteFunc(dropped, func(path string) bool { return path == "VMInstance.subnets" || path == "HTTPCache.replicas" }); len(dropped) > 0 {
			t.Errorf("no attribute reports %v", dropped)
		}
		found := state["data."+demoAddress(k)].Attributes
		harness.WantJSON(t, "data source of "+k.Name, jsonLeaves(specAttributes(k, found)), spec.Encode(jsonLeaves(effective)))
		for _, o := range k.Outputs {
			harness.WantJSON(t, "data source output "+k.Name+"."+o.Name, found[o.Name], spec.Encode(state[demoAddress(k)].Attributes[o.Name]))
		}
	}

	mongoDB := outputSettings["MongoDB"]
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.Admin))
	w.Settings += "\ncluster_domain = \"corp.example\""
	w.Configure(strings.Replace(demoResources(kinds), mongoDB, mongoDB+"\nreplicas = 5", 1)).
		Apply().Plans("cozystack_mongodb.demo", "update").BesideAccountWarnings().Quiet()
	wantUsableOutputs(t, w, "corp.example", nil)
}

// wantUsableOutputs checks the form of every output in state, and that exactly the named values are null.
func wantUsableOutputs(t *testing.T, w *harness.Workspace, domain string, wantNull []string) {
	t.Helper()
	state, api := w.State(), workspaceClient(t, w)
	wantNull = append(wantNull, "VirtualPrivateCloud.peer_next_hops") // Peers draw a warning.
	var null []string
	var check func(path spec.Path, siblings spec.Object)
	check = func(path spec.Path, siblings spec.Object) {
		name := path[len(path)-1]
		var err error
		switch value := siblings[name].(type) {
		case nil:
			null = append(null, strings.Join(path, "."))
		case spec.Object:
			for key := range value {
				check(path.Child(key), value)
			}
			if len(value) == 0 {
				err = errors.New("it is empty")
			}
		case spec.List:
			_, err = netip.ParseAddr(value[0].(string))
		case string:
			if strings.HasSuffix(name, "host") && path[1] != "credentials" {
				err = checkServiceAddress(t, api, domain, name, siblings)
			} else {
				err = checkOutputText(name, value, siblings)
			}
		}
		if err != nil {
			t.Errorf("%s = %s: %v", strings.Join(path, "."), spec.Encode(siblings[name]), err)
		}
	}
	for _, k := range w.Provider.Kinds {
		for _, o := range k.Outputs {
			check(spec.Path{k.Name, o.Name}, state[demoAddress(k)].Attributes)
		}
	}
	if slices.Sort(null); !slices.Equal(null, slices.Sorted(slices.Values(slices.Concat(wantNull, nullDatabaseOutputs)))) {
		t.Errorf("the null outputs are %v, want %v", null, wantNull)
	}
}

// checkServiceAddress wants a host to be the full name of a Service that has the port given beside it.
func checkServiceAddress(t *testing.T, api *kube.Client, domain, name string, siblings spec.Object) error {
	t.Helper()
	short, ok := strings.CutSuffix(siblings[name].(string), ".tenant-root.svc."+domain)
	if !ok {
		return errors.New("it is no full name under " + domain)
	}
	service, err := api.Object(t.Context(), "v1", "services", sandbox.RootNamespace, short, kube.Fresh)
	if port, ok := siblings[strings.TrimSuffix(name, "host")+"port"]; ok && err == nil {
		ports, _ := spec.Path{"spec", "ports"}.Get(service)
		if !slices.Contains(slices.Collect(maps.Values(jsonLeaves(ports))), port) {
			return fmt.Errorf("the Service has no port %v", port)
		}
	}
	return err
}

func checkOutputText(name, text string, siblings spec.Object) (err error) {
	switch name {
	case "host", "endpoint", "url", "uri", "grafana_url", "alerta_url":
		if address, err := url.Parse(text); err != nil || address.Scheme == "" || address.Host == "" {
			return errors.New("it is no URL")
		}
	case "external_address", "ip_address":
		_, err = netip.ParseAddr(text)
	case "kubeconfig", "oidc_kubeconfig":
		_, err = clientcmd.RESTConfigFromKubeConfig([]byte(text))
	case "ca_certificate", "cluster_ca_certificate":
		if !x509.NewCertPool().AppendCertsFromPEM([]byte(text)) {
			return errors.New("it is no PEM certificate")
		}
	case "client_key":
		_, err = tls.X509KeyPair([]byte(siblings["client_certificate"].(string)), []byte(text))
	}
	if text == "" {
		return errors.New("it is empty")
	}
	return err
}
