package outputs

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// everything turns on whatever some kind's objects depend on.
const everything = `{"external":true,"replicas":2,"authEnabled":true,"sharding":true,"dashboards":{"enabled":true},
	"users":{"appUser":{"password":"given","roles":["a","b"]},"ci":{}},"oidc":{"mode":"System"},"externalPorts":[22,80],
	"addons":{"ingressNginx":{"exposeMethod":"Proxied","hosts":["a"]}},"cloudInit":"x","sshKeys":["k"],
	"subnets":[{"name":"a","cidr":"10.0.0.0/24"}]}`

// render gives a kind's objects by "Kind/name".
func render(t *testing.T, kind, release string) map[string]spec.Object {
	t.Helper()
	input := Input{Version: "v1.6.2", Kind: kind, Release: release, Namespace: "tenant-x", Host: "x.example.org", Revision: 2}
	if err := json.Unmarshal([]byte(everything), &input.Spec); err != nil {
		t.Fatal(err)
	}
	rendered, err := Render(input)
	if err != nil {
		t.Fatalf("%s: %v", kind, err)
	}
	objects := map[string]spec.Object{}
	for _, object := range rendered.Objects {
		objects[object["kind"].(string)+"/"+object["metadata"].(spec.Object)["name"].(string)] = object
	}
	return objects
}

func plain(secret spec.Object) map[string]string {
	data := map[string]string{}
	encoded, _ := secret["data"].(spec.Object)
	for key, value := range encoded {
		text, _ := base64.StdEncoding.DecodeString(value.(string))
		data[key] = string(text)
	}
	return data
}

func TestEveryDefinitionGivesAWholeObject(t *testing.T) {
	for name, kind := range load() {
		objects := render(t, name, "r")
		if len(kind.Objects) > 0 && len(objects) == 0 {
			t.Errorf("%s has no objects", name)
		}
		for address, object := range objects {
			content := spec.Encode(object)
			if object["kind"] == "Secret" {
				content = spec.Encode(plain(object))
			}
			if strings.Contains(content, "no value") || strings.Contains(content, "%!") || content == "{}" {
				t.Errorf("%s %s holds %s", name, address, content)
			}
		}
	}
}

func TestTheSecretsThatDefinitionsNameAreExposed(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "cozystack/v1.6.2"), "packages/system/*/cozyrds/*.yaml"))
	checked := 0
	for _, file := range files {
		var definition struct {
			Spec struct {
				Application struct{ Kind string }
				Release     struct{ Prefix string }
				Secrets     struct {
					Include []struct{ ResourceNames []string }
				}
			}
		}
		content, err := os.ReadFile(file)
		if err == nil {
			err = yaml.Unmarshal(content, &definition)
		}
		if err != nil {
			t.Fatal(err)
		}
		kind := definition.Spec.Application.Kind
		if _, ok := load()[kind]; !ok {
			t.Errorf("kinds/ lacks %s", kind)
		}
		objects := render(t, kind, definition.Spec.Release.Prefix+"n")
		for _, selector := range definition.Spec.Secrets.Include {
			for _, pattern := range selector.ResourceNames {
				name := strings.NewReplacer("{{ .name }}", "n", "{{ .namespace }}", "tenant-x").Replace(pattern)
				// Nothing creates these two. Their charts expose other Secrets, by label.
				if name == "bucket-n-credentials" || kind == "Harbor" && name == "n-credentials" {
					continue
				}
				if checked++; !strings.Contains(spec.Encode(objects["Secret/"+name]), `"`+ExposedLabel+`":"true"`) {
					t.Errorf("%s does not expose %s", kind, name)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no definition names a Secret")
	}
}

func TestTheKubeconfigHasAUsableKeyPair(t *testing.T) {
	config, err := clientcmd.RESTConfigFromKubeConfig([]byte(plain(render(t, "Kubernetes", "r")["Secret/r-admin-kubeconfig"])["admin.conf"]))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tls.X509KeyPair(config.CertData, config.KeyData); err != nil || config.Host != "https://r.x.example.org:443" {
		t.Errorf("host %s, key pair: %v", config.Host, err)
	}
}

func TestABucketsTwoSecretsAgree(t *testing.T) {
	objects := render(t, "Bucket", "r")
	var info struct {
		Spec struct {
			BucketName string
			SecretS3   struct{ Endpoint, AccessKeyID, AccessSecretKey string }
		}
	}
	if err := json.Unmarshal([]byte(plain(objects["Secret/r-ci"])["BucketInfo"]), &info); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"bucketName": info.Spec.BucketName, "endpoint": strings.TrimPrefix(info.Spec.SecretS3.Endpoint, "https://"),
		"accessKey": info.Spec.SecretS3.AccessKeyID, "secretKey": info.Spec.SecretS3.AccessSecretKey,
	}
	if got := plain(objects["Secret/r-ci-credentials"]); spec.Encode(got) != spec.Encode(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKebab(t *testing.T) {
	for name, want := range map[string]string{"app": "app", "appUser": "app-user", "app_user": "app-user", "HTTPUser": "http-user"} {
		if got := kebab(name); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}
