package acceptance_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// protectElsewhere marks an application as another configuration's deletion_protection would.
func protectElsewhere(t *testing.T, w *harness.Workspace, kindName, namespace, name string, protected bool) {
	t.Helper()
	annotations := map[string]string{kind.ProtectedAnnotation: strconv.FormatBool(protected)}
	if !w.Sandbox.SetMetadata(kindName, namespace, name, nil, annotations) {
		t.Fatalf("there is no %s %s/%s", kindName, namespace, name)
	}
}

// wantApplications asserts which applications of a kind the cluster holds in a namespace.
func wantApplications(t *testing.T, w *harness.Workspace, kindName, namespace string, names ...string) {
	t.Helper()
	if got := w.Sandbox.Names(kindName, namespace); !slices.Equal(got, names) {
		t.Errorf("%s has the %s applications %v, want %v", namespace, kindName, got, names)
	}
}

func TestAModuleStaysWhileItHoldsProtectedData(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSuperAdmin))
	const home, below = "tenant-team", "tenant-team-dev"
	const tenants = `
		resource "cozystack_tenant" "team" {
			name      = "team"
			etcd      = %[1]t
			seaweedfs = %[1]t
		}
		resource "cozystack_tenant" "dev" {
			name      = "dev"
			namespace = cozystack_tenant.team.status_namespace
		}`
	w.Configure(fmt.Sprintf(tenants, true)).Apply().OK()
	w.Sandbox.Store("Bucket", below, "photos", spec.Object{})
	w.Sandbox.Store("Kubernetes", home, "prod", spec.Object{})

	// Protection that comes after the plan stops the apply.
	w.Configure(fmt.Sprintf(tenants, false)).Plan("-out=off.plan").OK().Warns("Turning seaweedfs off can lose data")
	protectElsewhere(t, w, "Bucket", below, "photos", true)
	w.Apply("off.plan").Fails("Bucket tenant-team-dev/photos")

	protectElsewhere(t, w, "Kubernetes", home, "prod", true)
	protectElsewhere(t, w, "Etcd", home, "etcd", true)
	w.Apply().Fails("Bucket tenant-team-dev/photos").Fails("Etcd tenant-team/etcd", "Kubernetes tenant-team/prod")
	w.WantStored("Tenant", "team", `{"etcd": true, "seaweedfs": true}`)
	wantApplications(t, w, "SeaweedFS", home, "seaweedfs")
	wantApplications(t, w, "Etcd", home, "etcd")

	protectElsewhere(t, w, "Bucket", below, "photos", false)
	protectElsewhere(t, w, "Kubernetes", home, "prod", false)
	protectElsewhere(t, w, "Etcd", home, "etcd", false)
	w.Apply().OK()
	w.WantStored("Tenant", "team", `{"etcd": false, "seaweedfs": false}`)
}

// A module that no tenant made is deleted by its own destroy.
func TestAnObjectStoreOrAClusterIsNotDestroyedUnderAProtectedApplication(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const root, store, cluster = sandbox.RootNamespace, "cozystack_seaweedfs.store", "cozystack_kubernetes.prod"
	const config = `
		resource "cozystack_seaweedfs" "store" {
			name = "seaweedfs"
		}
		resource "cozystack_kubernetes" "prod" {
			name          = "prod"
			storage_class = %q
		}`
	w.Configure(fmt.Sprintf(config, "replicated")).Apply().OK()
	w.Store("Bucket", "photos", `{}`)
	w.Store("KubernetesNodes", "prod-workers", `{"cluster": "prod"}`)
	protectElsewhere(t, w, "Bucket", root, "photos", true)
	protectElsewhere(t, w, "KubernetesNodes", root, "prod-workers", true)

	withoutWrites(t, w, func() {
		w.Destroy().Fails("Bucket tenant-root/photos").Fails("KubernetesNodes prod-workers")
		w.Apply("-replace="+store, "-replace="+cluster).Fails("Bucket tenant-root/photos").Fails("KubernetesNodes prod-workers")
		w.Configure(fmt.Sprintf(config, "local")).Apply().Fails("KubernetesNodes prod-workers")
	})
	wantApplications(t, w, "SeaweedFS", root, "seaweedfs")
	wantApplications(t, w, "Kubernetes", root, "prod")

	protectElsewhere(t, w, "Bucket", root, "photos", false)
	protectElsewhere(t, w, "KubernetesNodes", root, "prod-workers", false)
	w.Destroy().OK().Warns("Its pools are: prod-workers")
	wantApplications(t, w, "SeaweedFS", root)
	wantApplications(t, w, "Kubernetes", root)
}

func TestThePlanNamesTheMachineThatUsesADisk(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const machine = `resource "cozystack_vminstance" "web" {
		name  = "web"
		disks = [{ name = %s }]
	}
	`
	const disk = `resource "cozystack_vmdisk" "data" {
		name   = "data"
		source = { image = { name = %q } }
	}`
	const named, reference = "attached to VMInstance web", "cozystack_vmdisk.data.name"
	w.Configure(fmt.Sprintf(machine+disk, reference, "ubuntu")).Apply().OK().Quiet()
	w.Configure(fmt.Sprintf(machine, `"data"`)).Plan().OK().Warns("VMDisk tenant-root/data", named)
	w.Configure(fmt.Sprintf(machine+disk, reference, "debian")).Plan().OK().Warns("VMDisk tenant-root/data", named)
	wantApplications(t, w, "VMDisk", sandbox.RootNamespace, "data")

	w.Configure(fmt.Sprintf(machine+disk, reference, "ubuntu"))
	if both := w.Destroy().OK(); both.Has("warning", named) {
		t.Errorf("a machine that is destroyed with its disk is named:\n%s", both)
	}
	wantApplications(t, w, "VMDisk", sandbox.RootNamespace)
}
