package acceptance_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/acctest"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/dynamic"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// testCluster is where a TestAcc test runs: a sandbox of its own, unless the environment says otherwise.
//
//	COZYSTACK_TEST_KUBECONFIG    a real cluster, as an admin or as a tenant that may write every kind
//	COZYSTACK_TEST_NAMESPACE     its tenant namespace to work in, instead of tenant-root
//	COZYSTACK_TEST_WAIT_TIMEOUT  the wait_timeout of every resource
//
// A real cluster needs the storage classes "replicated" and "local", an etcd for that tenant,
// and a working backup class "cozy-default". Each run leaves one Backup. Some checks expect the defaults of Cozystack v1.6. Those of
// stored values need the right to read HelmReleases, and without it a test that passes all its other checks ends as skipped.
type testCluster struct {
	t                     *testing.T
	kubeconfig, namespace string
	// name is unique to the test, and starts the name of all that it makes.
	name    string
	options provider.Options
	objects dynamic.Interface
	// unread is what checks were not allowed to read.
	unread []string
}

// configureTestLibrary is done once, since the library reads only the process's environment.
var configureTestLibrary sync.Once

// newTestCluster takes at most one set of options, for where it starts a sandbox.
func newTestCluster(t *testing.T, options ...sandbox.Options) *testCluster {
	t.Helper()
	cli := testenv.Program(t, harness.CLIName())
	configureTestLibrary.Do(func() {
		err := errors.Join(os.Setenv("TF_ACC_TERRAFORM_PATH", cli), os.Setenv("TF_ACC_PROVIDER_HOST", harness.Registry()),
			os.Setenv("TF_ACC_PROVIDER_NAMESPACE", "hashicorp"), os.Setenv("CHECKPOINT_DISABLE", "1"))
		if err != nil {
			t.Fatal(err)
		}
	})

	c := &testCluster{
		t: t, name: "acc" + acctest.RandString(8), kubeconfig: os.Getenv("COZYSTACK_TEST_KUBECONFIG"),
		options:   provider.Options{Version: "test", Kinds: generated.Kinds(), Objects: generated.Objects()},
		namespace: cmp.Or(os.Getenv("COZYSTACK_TEST_NAMESPACE"), sandbox.RootNamespace),
	}
	if c.kubeconfig == "" {
		c.kubeconfig, c.namespace, c.options = filepath.Join(t.TempDir(), "kubeconfig"), sandbox.RootNamespace, harness.ProviderOptions()
		if err := os.WriteFile(c.kubeconfig, harness.StartSandbox(t, options...).Kubeconfig(sandbox.Admin), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c.connect()
	t.Cleanup(func() {
		if c.unread != nil {
			t.Skipf("not all was checked, since this user may not read %s", strings.Join(c.unread, ", "))
		}
	})
	return c
}

// couldNotRead keeps the test from passing: it goes on, and ends as skipped.
func (c *testCluster) couldNotRead(what string) {
	if !slices.Contains(c.unread, what) {
		c.unread = append(c.unread, what)
	}
}

// namespaceOf gives the namespace of a tenant that the test makes.
func (c *testCluster) namespaceOf(tenant string) string {
	if c.namespace == sandbox.RootNamespace {
		return "tenant-" + tenant
	}
	return c.namespace + "-" + tenant
}

func (c *testCluster) waitLine() string {
	if limit := os.Getenv("COZYSTACK_TEST_WAIT_TIMEOUT"); limit != "" {
		return fmt.Sprintf("wait_timeout = %q", limit)
	}
	return ""
}

func (c *testCluster) workspace() *harness.Workspace {
	w := harness.NewWithKubeconfig(c.t, nil)
	w.Connection, w.Settings = fmt.Sprintf("config_path = %q", c.kubeconfig), fmt.Sprintf("namespace = %q", c.namespace)
	w.Provider = c.options
	return w
}

func (c *testCluster) logWarnings(result *harness.Result) {
	c.t.Helper()
	if len(result.Diagnostics) > 0 {
		c.t.Log(result)
	}
}

// run takes the steps, and then destroys all that they made. In a configuration,
// NAME stands for the unique name and WAIT for the line that limits waiting.
func (c *testCluster) run(steps ...resource.TestStep) {
	c.t.Helper()
	for i, step := range steps {
		if step.Config != "" {
			steps[i].Config = fmt.Sprintf("provider \"cozystack\" {\nconfig_path = %q\nnamespace = %q\n}\n", c.kubeconfig, c.namespace) +
				strings.NewReplacer("NAME", c.name, "WAIT", c.waitLine()).Replace(step.Config)
		}
	}
	resource.UnitTest(c.t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"cozystack": func() (tfprotov6.ProviderServer, error) {
				return provider.NewServer(c.options), nil
			},
		},
		Steps:        steps,
		CheckDestroy: func(*terraform.State) error { return c.nothingLeft(c.namespace, c.name) },
	})
}

// stores checks exactly what a HelmRelease holds. The application's own spec would show defaults too.
func (c *testCluster) stores(release, valuesJSON string) statecheck.StateCheck {
	release = strings.ReplaceAll(release, "NAME", c.name)
	return storedValues{c, release, spec.Encode(harness.Decode(c.t, strings.ReplaceAll(valuesJSON, "NAME", c.name)))}
}

type storedValues struct {
	cluster       *testCluster
	release, want string
}

func (s storedValues) CheckState(_ context.Context, _ statecheck.CheckStateRequest, resp *statecheck.CheckStateResponse) {
	release, err := s.cluster.get(helmReleases, s.cluster.namespace, s.release)
	if apierrors.IsForbidden(err) {
		s.cluster.couldNotRead("the values of HelmRelease " + s.release)
		return
	}
	if resp.Error = err; err != nil {
		return
	}
	got := "{}"
	if values, ok := (spec.Path{"spec", "values"}).Get(release.Object); ok {
		got = spec.Encode(values)
	}
	if got != s.want {
		resp.Error = fmt.Errorf("HelmRelease %s:\n got %s\nwant %s", s.release, got, s.want)
	}
}

// stateHas checks a value of the state. Its path is written with dots.
func stateHas(address, path string, want knownvalue.Check) statecheck.StateCheck {
	steps := strings.Split(path, ".")
	at := tfjsonpath.New(steps[0])
	for _, step := range steps[1:] {
		at = at.AtMapKey(step)
	}
	return statecheck.ExpectKnownValue(address, at, want)
}

func planHas(address string, action plancheck.ResourceActionType) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(address, action)}}
}

// importStep imports a resource by id, and compares the result with the applied state.
func importStep(address string) resource.TestStep {
	return resource.TestStep{
		ResourceName: address, ImportState: true, ImportStateVerify: true,
		ImportStateVerifyIgnore: []string{"wait_timeout"},
	}
}
