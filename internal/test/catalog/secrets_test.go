package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const password = "users.*.password"

// secretPaths are the fields that the charts treat as credentials, by kind.
var secretPaths = map[string][]string{
	"ClickHouse":      {password, "backup.s3AccessKey", "backup.s3SecretKey", "backup.resticPassword"},
	"Etcd":            {"backup.s3AccessKey", "backup.s3SecretKey"},
	"ExternalDNS":     {"aws", "azure", "cloudflare", "digitalocean", "exoscale", "godaddy", "google", "linode", "ovh"},
	"FoundationDB":    {"backup.s3.credentials.accessKeyId", "backup.s3.credentials.secretAccessKey"},
	"Kubernetes":      {"oidc.customConfig.config", "addons.velero.valuesOverride"},
	"KubernetesNodes": {"talos.registryConfig"},
	"MariaDB":         {password, "backup.s3AccessKey", "backup.s3SecretKey", "backup.resticPassword"},
	"MongoDB":         {password, "backup.s3AccessKey", "backup.s3SecretKey"},
	"Monitoring":      {"alerta.alerts.telegram.token", "alerta.alerts.slack.url", "oidc.customConfig.config"},
	"NATS":            {password, "config.merge", "config.resolver"},
	"OpenSearch":      {password},
	"Postgres":        {password, "backup.s3AccessKey", "backup.s3SecretKey"},
	"RabbitMQ":        {password},
	"VMInstance":      {"cloudInit"},
	"VPN":             {password},
}

func TestSecretsAreSensitiveAndHaveTwins(t *testing.T) {
	for name, paths := range secretPaths {
		k := kindNamed(t, name)
		inputs, reports := resourceAttributes(t, k), dataSourceAttributes(t, k)
		for _, path := range paths {
			field, names := fieldAt(k, path)
			if field == nil || !field.Sensitive {
				t.Errorf("%s %s is no sensitive field", name, path)
				continue
			}
			label := strings.Join(names, ".")
			if !inputs[label].IsSensitive() || !reports[label].IsSensitive() {
				t.Errorf("%s shows %s in plans", k.TypeName, label)
			}
			if twin, ok := inputs[label+"_wo"]; !ok || !twin.IsWriteOnly() || !twin.IsSensitive() {
				t.Errorf("%s has no sensitive, write-only %s_wo", k.TypeName, label)
			}
			if version, ok := inputs[label+"_wo_version"]; !ok || version.IsWriteOnly() {
				t.Errorf("%s keeps no %s_wo_version in state", k.TypeName, label)
			}
		}
	}
}

// A sensitive field is left out of an import, so a false alarm has a price.
func TestNoOtherFieldIsSensitive(t *testing.T) {
	for _, release := range releases {
		t.Run(release, func(t *testing.T) {
			for name, d := range definitions(t, release) {
				k := kindNamed(t, name)
				for _, leaf := range d.leaves(t) {
					if field, _ := fieldAt(k, leaf); field != nil && field.Sensitive && !slices.Contains(secretPaths[name], leaf) {
						t.Errorf("%s %s of %s is sensitive, and no known secret", name, leaf, release)
					}
				}
			}
		})
	}
}

func TestCredentialsByUserDeclareTheirEcho(t *testing.T) {
	for _, name := range []string{"ClickHouse", "MariaDB", "NATS", "Postgres", "RabbitMQ", "VPN"} {
		echoes := outputNamed(t, kindNamed(t, name), "credentials").Echoes
		if !slices.Equal(echoes, spec.Path{"users", spec.Wildcard, "password"}) {
			t.Errorf("the credentials of %s echo %v, so a write-only password would reach state", name, echoes)
		}
	}
}
