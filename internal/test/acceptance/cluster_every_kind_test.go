package acceptance_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// lifeSettings are the lines of each kind at create, and those that its update adds.
// A kind without an update of its own gets a label. APP stands for the applications' name.
var lifeSettings = map[string]struct{ create, update string }{
	"BootBox":             {"", `whitelist = ["192.0.2.0/24"]`},
	"Bucket":              {"", usersLine},
	"ClickHouse":          {"replicas = 1", usersLine},
	"Etcd":                {"", `resources = { cpu = "500m", memory = "1Gi" }`},
	"ExternalDNS":         {`dns_provider = "inmemory"`, `domain_filters = ["example.com"]`},
	"FoundationDB":        {"", "automatic_replacements = false"},
	"Harbor":              {`storage_class = "replicated"`, `host = "APP.example.com"`},
	"HTTPCache":           {`endpoints = ["192.0.2.21:80"]`, "haproxy = { replicas = 1 }"},
	"Ingress":             {"", "replicas = 1"},
	"Kafka":               {"", `topics = [{ name = "a", partitions = 1, replicas = 1, config = jsonencode({ "retention.ms" = 60000 }) }]`},
	"Kubernetes":          {"", "control_plane = { replicas = 1 }"},
	"KubernetesNodes":     {"cluster = cozystack_kubernetes.it.name", "max_replicas = 2"},
	"MariaDB":             {"", "users = { app = { max_user_connections = 10 } }"},
	"MongoDB":             {"", usersLine + `databases = { app = { roles = { admin = ["app"] } } }`},
	"Monitoring":          {"", `grafana = { db = { size = "11Gi" } }`},
	"NATS":                {"", usersLine},
	"OpenBAO":             {"", "ui = false"},
	"OpenSearch":          {"replicas = 1", "dashboards = { enabled = true }"},
	"Postgres":            {"replicas = 1", usersLine},
	"Qdrant":              {"", "replicas = 2"},
	"RabbitMQ":            {`resources_preset = "s1.small"`, usersLine},
	"Redis":               {"", "replicas = 1"},
	"SeaweedFS":           {"", "filer = { replicas = 1 }"},
	"TCPBalancer":         {"", "replicas = 1"},
	"Tenant":              {"", `resource_quotas = { cpu = 1 }`},
	"VirtualPrivateCloud": {"", `subnets = [{ name = "a", cidr = "172.16.0.0/24" }]`},
	"VMDisk":              {"", `storage = "6Gi"`},
	"VMInstance":          {"disks = [{ name = cozystack_vmdisk.it.name }]", `run_strategy = "Halted"`},
	"VPN":                 {"", usersLine},
}

const updateLabel = `metadata = { labels = { updated = "yes" } }`

// life is one application of every kind that a cluster serves, in a tenant of their own.
type life struct {
	*testCluster
	kinds []*codec.Kind
	// app starts the name of every application but the modules. The tenant's name does not hold it.
	app, home string
}

func newLife(c *testCluster) life {
	l := life{testCluster: c, app: "x" + c.name[3:], home: c.namespaceOf(c.name)}
	l.kinds = slices.DeleteFunc(generated.Kinds(), func(k *codec.Kind) bool { return k.Object != nil || !c.serves(k.Plural) })
	if _, err := c.get(applications("bootboxes"), c.namespace, "bootbox"); err == nil || c.namespace != sandbox.RootNamespace {
		c.t.Log("BootBox is left out: a cluster has room for one, in the root tenant")
		l.kinds = slices.DeleteFunc(l.kinds, inRootAlone)
	}
	if len(l.kinds) == 0 {
		c.t.Fatal("the cluster serves no applications")
	}
	c.t.Logf("the cluster serves %d of the provider's kinds", len(l.kinds))
	return l
}

func (l life) nameOf(k *codec.Kind) string { return strings.Replace(demoName(k), "demo", l.app, 1) }

func inRootAlone(k *codec.Kind) bool { return k.Name == "BootBox" }

func (l life) homeOf(k *codec.Kind) string {
	if inRootAlone(k) {
		return sandbox.RootNamespace
	}
	return l.home
}

func lifeAddress(k *codec.Kind) string { return "cozystack_" + k.TypeName + ".it" }

// tenant has every module on, so that each can be adopted.
func (l life) tenant() string {
	var switches string
	for _, k := range l.kinds {
		if k.Module && k.Name != "Info" {
			switches += k.TypeName + " = true\n"
		}
	}
	return fmt.Sprintf("resource \"cozystack_tenant\" \"home\" {\nname = %q\n%s%s\n}\n", l.name, switches, l.waitLine())
}

func (l life) resources(updated bool, inHome, wait string) string {
	var config strings.Builder
	for _, k := range l.kinds {
		lines, namespace := lifeSettings[k.Name].create, inHome
		if inRootAlone(k) {
			namespace = strconv.Quote(sandbox.RootNamespace)
		}
		if updated {
			lines += "\n" + cmp.Or(lifeSettings[k.Name].update, updateLabel)
		}
		fmt.Fprintf(&config, "resource \"cozystack_%s\" \"it\" {\nname = %q\nnamespace = %s\n%s\n%s\n}\n",
			k.TypeName, l.nameOf(k), namespace, strings.ReplaceAll(lines, "APP", l.app), wait)
	}
	return config.String()
}

// plansAll gives the same action for every kind, in the form of Result.Plans.
func (l life) plansAll(action string) (pairs []string) {
	for _, k := range l.kinds {
		pairs = append(pairs, lifeAddress(k), action)
	}
	return pairs
}

// installed asserts that every application is ready, and gives each one's spec and Ready message, which names its revision.
func (l life) installed() (specs, messages map[string]string) {
	l.t.Helper()
	specs, messages = map[string]string{}, map[string]string{}
	for _, k := range l.kinds {
		app, err := l.get(applications(k.Plural), l.homeOf(k), l.nameOf(k))
		if err != nil {
			l.t.Fatalf("%s: %v", k.Name, err)
		}
		ready := readyOf(app)
		specs[k.Name], messages[k.Name] = spec.Encode(app.Object["spec"]), fmt.Sprint(ready["message"])
		if ready["status"] != "True" {
			l.t.Errorf("%s is not ready after its apply: %v", k.Name, ready)
		}
		release, err := l.get(helmReleases, l.homeOf(k), k.Prefix+l.nameOf(k))
		switch {
		case apierrors.IsForbidden(err):
			l.couldNotRead("the generations of HelmReleases")
		case err != nil:
			l.t.Errorf("the HelmRelease of %s: %v", k.Name, err)
		case observed(release) != release.GetGeneration():
			l.t.Errorf("%s is at generation %d, and its apply ended on %d", k.Name, release.GetGeneration(), observed(release))
		}
	}
	return specs, messages
}

func TestAccEveryKind(t *testing.T) {
	// Each provider spares Flux's workers from its own writes only, so on a shared cluster this runs alone.
	if os.Getenv("COZYSTACK_TEST_KUBECONFIG") == "" {
		t.Parallel()
	}
	l := newLife(newTestCluster(t))
	w := l.workspace()
	t.Cleanup(func() {
		if len(w.State()) > 0 {
			w.Destroy().OK()
		}
	})
	const inTenant = "cozystack_tenant.home.status_namespace"

	l.logWarnings(w.Converge(l.tenant() + l.resources(false, inTenant, l.waitLine())))
	specs, messages := l.installed()

	l.logWarnings(w.Converge(l.tenant() + l.resources(true, inTenant, l.waitLine())).Plans(l.plansAll("update")...))
	newSpecs, newMessages := l.installed()
	for name := range specs {
		if lifeSettings[name].update != "" && (newSpecs[name] == specs[name] || newMessages[name] == messages[name]) {
			t.Errorf("%s was not upgraded. It has %s, and says %q", name, newSpecs[name], newMessages[name])
		}
	}

	// An import owns no label.
	imports := strings.ReplaceAll(l.resources(true, strconv.Quote(l.home), ""), updateLabel, "")
	for _, k := range l.kinds {
		imports += fmt.Sprintf("import {\nto = %s\nid = \"%s/%s\"\n}\n", lifeAddress(k), l.homeOf(k), l.nameOf(k))
	}
	l.workspace().Configure(imports).Plan().Plans(l.plansAll("import")...)

	// The tenant stays for now, as its namespace would take whatever was left along.
	l.logWarnings(w.Configure(l.tenant()).Apply().Plans(l.plansAll("delete")...))
	for _, k := range l.kinds {
		if _, err := l.get(applications(k.Plural), l.homeOf(k), l.nameOf(k)); k.Module && err != nil || !k.Module && !apierrors.IsNotFound(err) {
			t.Errorf("%s after its destroy: %v. Only an adopted module stays", k.Name, err)
		}
	}
	if err := l.nothingLeft(l.home, l.app); err != nil {
		t.Error(err)
	}

	w.Destroy().OK()
	if err := l.nothingLeft(l.namespace, l.name); err != nil {
		t.Error(err)
	}
}
