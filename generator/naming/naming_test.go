package naming

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAttribute(t *testing.T) {
	for key, want := range map[string]string{
		"imageFactoryURL": "image_factory_url", "schematicID": "schematic_id", "externalIPs": "external_ips",
		"externalAllowICMP": "external_allow_icmp", "talosCsrSigner": "talos_csr_signer", "gpus": "gpus",
		"s3AccessKey": "s3_access_key", "accessKeyIDKey": "access_key_id_key", "gatewayAPI": "gateway_api",
		"nodeCIDRs": "node_cidrs", "externalIPsEnabled": "external_ips_enabled", "HTTPServer": "http_server",
		"enableIPv6": "enable_ipv6", "IPv4Address": "ipv4_address", "DNSUsers": "dns_users", "k8sCA": "k8s_ca",
		"host_path": "host_path", "Host_Path": "host_path", "_private": "_private", "import": "import",
		"app.kubernetes.io/name": "app_kubernetes_io_name", "max-age": "max_age", "$ref": "ref",
		"2fa": "key_2fa", "größe": "gr_e", "*": "key_2a", "": "key_", "名": "key_e5908d",
	} {
		if got := Attribute(key); got != want {
			t.Errorf("Attribute(%q) = %q, want %q", key, got, want)
		}
	}
}

func TestAnyKeyGivesAValidNameThatIsItsOwnName(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("abvsABIP019_-. é\n\"K")
	for range 5000 {
		key := make([]rune, random.IntN(8))
		for index := range key {
			key[index] = alphabet[random.IntN(len(alphabet))]
		}
		if name := Attribute(string(key)); !Valid(name) || Attribute(name) != name {
			t.Fatalf("%q gives %q, which gives %q", string(key), name, Attribute(name))
		}
	}
}

func TestHint(t *testing.T) {
	names := []string{"version", "image_factory_url", "image_factory_ca"}
	for _, word := range []string{"image_factroy_url", "imageFactoryURL"} {
		if got, want := Hint(word, names), `; the nearest is "image_factory_url"`; got != want {
			t.Errorf("Hint(%q) = %q, want %q", word, got, want)
		}
	}
	if got := Hint("word", nil); got != "" {
		t.Errorf("with no candidates the hint is %q", got)
	}
}

func TestLooksSecret(t *testing.T) {
	for want, keys := range map[bool]string{
		true: `password resticPassword adminPASSWORD db_password token apiToken clientSecret aadClientSecret secret s3SecretKey s3AccessKey
			secretAccessKey APIKey api-key privateKey passphrase credentials passwordHash tokens kubeconfig smtpPass`,
		false: `secretRef secretName credentialsSecretName existingSecret imagePullSecrets tlsSecret secretAccessKeyKey accessKeyIDKey passwordKey
			bucketKey key sshKeys publicKey accessKeyId tokenTTL passwordFile bypass sslPassthrough topologyKey imageFactoryCA`,
	} {
		for key := range strings.FieldsSeq(keys) {
			if LooksSecret(key) != want {
				t.Errorf("LooksSecret(%q) is %v", key, !want)
			}
		}
	}
}
