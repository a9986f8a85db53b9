package acceptance_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// testCluster is where a TestAcc test runs: a sandbox of its own, unless the environment says otherwise.
//
//	COZYSTACK_TEST_KUBECONFIG    a real cluster, as a user who can read HelmReleases
//	COZYSTACK_TEST_NAMESPACE     its tenant namespace to work in, instead of tenant-root
//	COZYSTACK_TEST_WAIT_TIMEOUT  the wait_timeout of every resource
//
// A real cluster needs the storage classes "replicated" and "local", and an etcd
// for that tenant. Some checks expect the defaults of Cozystack v1.6.
type testCluster struct {
	t                     *testing.T
	kubeconfig, namespace string
	// name is unique to the test, and starts the name of all that it makes.
	name   string
	client *kube.Client
	// releases are those that a check has named. None may outlive the test.
	releases []string
}

// configureTestLibrary is done once, since the library reads only the process's environment.
var configureTestLibrary sync.Once

func newTestCluster(t *testing.T) *testCluster {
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
		namespace: cmp.Or(os.Getenv("COZYSTACK_TEST_NAMESPACE"), sandbox.RootNamespace),
	}
	if c.kubeconfig == "" {
		c.kubeconfig, c.namespace = filepath.Join(t.TempDir(), "kubeconfig"), sandbox.RootNamespace
		if err := os.WriteFile(c.kubeconfig, harness.StartSandbox(t).Kubeconfig(sandbox.Admin), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var err error
	if c.client, err = kube.New(kube.Config{ConfigPath: c.kubeconfig}); err != nil {
		t.Fatal(err)
	}
	return c
}

// run takes the steps, and then destroys all that they made. In a configuration,
// NAME stands for the unique name and WAIT for the line that limits waiting.
func (c *testCluster) run(steps ...resource.TestStep) {
	c.t.Helper()
	wait := ""
	if limit := os.Getenv("COZYSTACK_TEST_WAIT_TIMEOUT"); limit != "" {
		wait = fmt.Sprintf("wait_timeout = %q", limit)
	}
	for i, step := range steps {
		if step.Config != "" {
			steps[i].Config = fmt.Sprintf("provider \"cozystack\" {\nconfig_path = %q\nnamespace = %q\n}\n", c.kubeconfig, c.namespace) +
				strings.NewReplacer("NAME", c.name, "WAIT", wait).Replace(step.Config)
		}
	}
	resource.UnitTest(c.t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"cozystack": func() (tfprotov6.ProviderServer, error) {
				return provider.NewServer(provider.Options{Version: "test", Kinds: generated.Kinds(), Objects: generated.Objects()}), nil
			},
		},
		Steps:        steps,
		CheckDestroy: c.checkDestroyed,
	})
}

func (c *testCluster) release(name string) (spec.Object, error) {
	return c.client.Object(c.t.Context(), "helm.toolkit.fluxcd.io/v2", "helmreleases", c.namespace, name, kube.Fresh)
}

func (c *testCluster) checkDestroyed(*terraform.State) error {
	for _, name := range c.releases {
		if _, err := c.release(name); !errors.Is(err, api.ErrNotFound) {
			return errors.Join(fmt.Errorf("HelmRelease %s is not known to be gone", name), err)
		}
	}
	return nil
}

// stores checks exactly what a HelmRelease holds. The application's own spec would show defaults too.
func (c *testCluster) stores(release, valuesJSON string) statecheck.StateCheck {
	release = strings.ReplaceAll(release, "NAME", c.name)
	c.releases = append(c.releases, release)
	return storedValues{c, release, spec.Encode(harness.Decode(c.t, strings.ReplaceAll(valuesJSON, "NAME", c.name)))}
}

type storedValues struct {
	cluster       *testCluster
	release, want string
}

func (s storedValues) CheckState(_ context.Context, _ statecheck.CheckStateRequest, resp *statecheck.CheckStateResponse) {
	release, err := s.cluster.release(s.release)
	if resp.Error = err; err != nil {
		return
	}
	got := "{}"
	if values, ok := (spec.Path{"spec", "values"}).Get(release); ok {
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
