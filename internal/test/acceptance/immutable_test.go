package acceptance_test

import (
	"fmt"
	"strings"
	"testing"
)

// withImmutables gives one resource for each form of immutable field. A value of null is silence.
func withImmutables(class, image, cluster string, size int) string {
	return fmt.Sprintf(`
		locals {
			class = %s
			image = %s
			size  = "%dGi"
		}
		resource "cozystack_postgres" "db" {
			name          = "db"
			size          = local.size
			storage_class = local.class
		}
		resource "cozystack_kafka" "stream" {
			name  = "stream"
			kafka = { size = local.size, storage_class = local.class }
			# Its operator's Secret outlives a replacement, which would wait for a new one.
			wait_for_ready = false
		}
		resource "cozystack_vmdisk" "disk" {
			name    = "disk"
			storage = local.size
			source  = local.image == null ? null : { image = { name = local.image } }
		}
		resource "cozystack_kubernetes_nodes" "pool" {
			name         = "a-b-pool"
			max_replicas = %[3]d
			cluster      = %[4]s
		}`, class, image, size, cluster)
}

func allImmutables(action string) []string {
	return []string{
		"cozystack_postgres.db", action, "cozystack_kafka.stream", action,
		"cozystack_vmdisk.disk", action, "cozystack_kubernetes_nodes.pool", action,
	}
}

func TestAnImmutableFieldReplacesOnlyWhenItsValueDiffers(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	want := func(class, image, cluster string, size int) {
		t.Helper()
		w.WantStored("Postgres", "db", fmt.Sprintf(`{"size": "%dGi", "storageClass": %q}`, size, class))
		w.WantStored("Kafka", "stream", fmt.Sprintf(`{"kafka": {"size": "%dGi", "storageClass": %q}}`, size, class))
		w.WantStored("VMDisk", "disk", fmt.Sprintf(`{"storage": "%dGi", "source": {"image": {"name": %q}}}`, size, image))
		w.WantStored("KubernetesNodes", "a-b-pool", fmt.Sprintf(`{"maxReplicas": %d, "cluster": %q}`, size, cluster))
	}
	w.Configure(withImmutables(`"local"`, `"debian"`, `"a"`, 30)).Apply().OK()

	// Silence neither replaces nor writes, and later updates carry the value.
	withoutWrites(t, w, func() { w.Converge(withImmutables("null", "null", "null", 30)).Quiet() })
	w.Configure(withImmutables("null", "null", "null", 40)).Apply().Plans(allImmutables("update")...).Quiet()
	want("local", "debian", "a", 40)

	// What the object was created with is remembered through the silence.
	w.Configure(withImmutables(`"fast"`, `"ubuntu"`, `"a-b"`, 40)).Plan().Plans(allImmutables("replace")...)
	w.Configure(withImmutables(`"local"`, `"debian"`, `"a"`, 50)).Apply().Plans(allImmutables("update")...).Quiet()

	// An outside edit moved no data, so it is undone in place.
	storeOutside(t, w, "Postgres", "db", "storageClass", `"edited"`)
	storeOutside(t, w, "Kafka", "stream", "kafka.storageClass", `"edited"`)
	storeOutside(t, w, "VMDisk", "disk", "source.image.name", `"edited"`)
	storeOutside(t, w, "KubernetesNodes", "a-b-pool", "cluster", `"edited"`)
	w.Apply().Plans(allImmutables("update")...)
	want("local", "debian", "a", 50)

	w.Converge(withImmutables(`"fast"`, `"ubuntu"`, `"a-b"`, 50)).Plans(allImmutables("replace")...)
	want("fast", "ubuntu", "a-b", 50)
}

func TestNamingAnImmutableValueThatWasLeftToTheCluster(t *testing.T) {
	t.Parallel()
	w := newAudited(t, onBaseline) // v1.7 has no ZooKeeper.
	const config = `
		resource "cozystack_postgres" "db" {
			name          = "db"
			storage_class = %[1]s
		}
		resource "cozystack_kafka" "stream" {
			name      = "stream"
			zookeeper = { storage_class = %[1]s }
		}
		resource "cozystack_vmdisk" "disk" {
			name          = "disk"
			storage_class = %[1]s
			storage       = %[2]q
			source        = %[3]s
		}`
	w.Configure(fmt.Sprintf(config, "null", "6Gi", "null")).Apply().OK()

	// A blank disk is known to differ from one with an image.
	w.Configure(fmt.Sprintf(config, "null", "6Gi", `{ image = { name = "debian" } }`)).Plan().Plans("cozystack_vmdisk.disk", "replace")

	// The disk's class defaults to this very name. That of the others is empty, for the cluster's own default.
	applied := w.Converge(fmt.Sprintf(config, `"replicated"`, "6Gi", "null")).
		Plans("cozystack_postgres.db", "update", "cozystack_kafka.stream", "update", "cozystack_vmdisk.disk", "update").
		Warns("Postgres tenant-root/db", "storage_class", "does not move").
		Warns("Kafka tenant-root/stream", "zookeeper.storage_class", "does not move")
	if applied.Has("warning", "cozystack_vmdisk.disk") {
		t.Errorf("writing down the default needs no warning:\n%s", applied)
	}
	w.WantStored("Postgres", "db", `{"storageClass": "replicated"}`)
	w.WantStored("Kafka", "stream", `{"zookeeper": {"storageClass": "replicated"}}`)

	// An update carries the class, although it equals the default.
	w.Configure(fmt.Sprintf(config, "null", "7Gi", "null")).Apply().OK()
	w.WantStored("VMDisk", "disk", `{"storage": "7Gi", "storageClass": "replicated"}`)
	w.WantStored("Postgres", "db", `{"storageClass": "replicated"}`)
}

func TestAnImmutableValueThatIsUnknownAtPlan(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	late := func(class, image, cluster string) string {
		return withImmutables("terraform_data.late.output.class", "terraform_data.late.output.image", "terraform_data.late.output.cluster", 30) +
			fmt.Sprintf("\nresource \"terraform_data\" \"late\" { input = { class = %q, image = %q, cluster = %q } }", class, image, cluster)
	}
	w.Configure(withImmutables(`"local"`, `"debian"`, `"a"`, 30)).Apply().OK()

	withoutWrites(t, w, func() {
		w.Configure(late("local", "debian", "a")).Apply().Plans(append(allImmutables("update"), "terraform_data.late", "create")...).
			Warns("cozystack_postgres.db", "storage_class", "apply stops", "inconsistent").
			Warns("cozystack_kafka.stream", "kafka.storage_class").
			Warns("cozystack_vmdisk.disk", "source").Warns("cozystack_kubernetes_nodes.pool", "cluster")

		// Apply plans again with the known values, and it is the CLI that refuses the replacement.
		applied := w.Configure(late("fast", "ubuntu", "a-b")).Apply()
		for address := range w.State() {
			if strings.HasPrefix(address, "cozystack_") {
				applied.Fails(address)
			}
		}
	})
	w.Plan().Plans(allImmutables("replace")...)
}

func TestAnImportNeitherReplacesNorLosesPasswords(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const stored = `"storageClass": "local", "users": {"app": {"password": "imported-password"}}`
	const config = `
		import {
			for_each = toset(["named", "silent"])
			to       = cozystack_postgres.db[each.key]
			id       = "tenant-root/${each.key}"
		}
		resource "cozystack_postgres" "db" {
			for_each      = { named = %q, silent = null }
			name          = each.key
			storage_class = each.value
			users         = { app = {} }
			replicas      = %s
		}`
	const named, silent = `cozystack_postgres.db["named"]`, `cozystack_postgres.db["silent"]`
	w.Store("Postgres", "named", "{"+stored+"}")
	w.Store("Postgres", "silent", "{"+stored+"}")

	withoutWrites(t, w, func() { w.Converge(fmt.Sprintf(config, "local", "null")).Plans(named, "import", silent, "import") })
	w.WantState(silent, "users.app.password", `null`)
	w.WantState(silent, "size", `null`)

	w.Configure(fmt.Sprintf(config, "local", "3")).Apply().Plans(named, "update", silent, "update")
	w.WantStored("Postgres", "named", `{"replicas": 3, `+stored+`}`)
	w.WantStored("Postgres", "silent", `{"replicas": 3, `+stored+`}`)
	w.Configure(fmt.Sprintf(config, "fast", "3")).Plan().Plans(named, "replace")
}
