package promise_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// request is someone else's request, as an admin. It gives nil for a failure.
func (p *platform) request(method, path string, body spec.Object) spec.Object {
	request, reply := httptest.NewRequest(method, "/"+sandbox.Admin+path, strings.NewReader(spec.Encode(body))), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	if p.ServeHTTP(reply, request); reply.Code != http.StatusOK {
		return nil
	}
	object, _ := spec.Decode(reply.Body.Bytes())
	return object.(spec.Object)
}

// A tenant secret is an ordinary object whose whole map can be write-only. Others write to its keys and labels too.
func TestAnOrdinaryObjectLosesNothingUnseenAndShowsNoSecret(t *testing.T) {
	p := startPlatform(t)
	admin, schemas := p.connect(t, sandbox.Admin)
	objects := 0
	rapid.Check(t, func(t *rapid.T) {
		objects++
		d := drawer{t: t}
		tf := &terraform{t: t, server: admin, schemas: schemas, typeName: "cozystack_tenant_secret", name: fmt.Sprint("s", objects)}
		tf.state = tftypes.NewValue(tf.of(), nil)
		defer p.sandbox.DeleteSecret(sandbox.RootNamespace, tf.name)
		path := "/apis/core.cozystack.io/v1alpha1/namespaces/" + sandbox.RootNamespace + "/tenantsecrets/" + tf.name
		drawKeys := func(value string, least int) map[string]string {
			return rapid.MapOfN(rapid.SampledFrom([]string{"one", "two", "three"}), rapid.Just(value), least, 2).Draw(t, "keys")
		}
		labels := func() map[string]string {
			all := map[string]string{}
			for key, value := range spec.Member[spec.Object](p.request(http.MethodGet, path, nil), "metadata", "labels") {
				all[key], _ = value.(string)
			}
			return all
		}
		strangerWrites := func() {
			keys, newLabels := drawKeys(base64.StdEncoding.EncodeToString([]byte(sensitiveCanary+"theirs")), 0), d.labels()
			object := p.request(http.MethodGet, path, nil)
			if object == nil {
				return
			}
			for key, value := range keys {
				// Nothing may record a secret, so a change to one that Terraform sent cannot be seen.
				if data := spec.Member[spec.Object](object, "data"); data[key] == nil {
					data[key] = value
				}
			}
			for key, value := range newLabels {
				object = spec.Path{"metadata", "labels", key}.Set(object, value)
			}
			if delete(object, "stringData"); p.request(http.MethodPut, path, object) == nil {
				t.Fatal("the sandbox refused an edit")
			}
		}
		for step := range 4 {
			strangerWrites()
			tf.labels = d.labels()
			block := tf.block()
			if d.chance(2, "write-only") {
				block["data_wo"], block["data_wo_version"] = textMap(drawKeys(writeOnlyCanary, 1)), text(fmt.Sprint(step))
			} else {
				block["data"] = textMap(drawKeys(sensitiveCanary+"ours", 1))
			}
			if !tf.refresh() {
				t.Fatal("the refresh failed")
			}
			tf.warnings = nil
			change := tf.plan(tftypes.NewValue(tf.of(), block))
			if change == nil {
				continue
			}
			shown := plan{warnings: tf.warnings}
			if d.chance(3, "an edit after the plan") {
				strangerWrites()
			}
			before, _ := p.sandbox.Secret(sandbox.RootNamespace, tf.name)
			labelsInState, labelsBefore := labelsOf(tf.state), labels()
			tf.apply(change)
			after, _ := p.sandbox.Secret(sandbox.RootNamespace, tf.name)
			shown.wantLabelsShown(t, labelsInState, labelsBefore, labels())
			for key, value := range before {
				if strings.HasSuffix(value, "theirs") && after[key] != value && !shown.warnsOf("data."+key) {
					t.Fatalf("the key %s went unseen: %v became %v", key, before, after)
				}
			}
			tf.readDataSource(tf.typeName, nil)
		}
	})
}
