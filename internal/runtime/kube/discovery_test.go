package kube

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

const (
	redisSchema   = `{"properties":{"replicas":{"default":2},"size":{"default":"1Gi"}}}`
	redisDocument = `{"paths":{},"components":{"schemas":{"any.name":{"properties":{"spec":` + redisSchema + `},
		"x-kubernetes-group-version-kind":[{"group":"apps.cozystack.io","kind":"Redis"}]}}}}`
)

func discovery(group, version, resources string) []step {
	return []step{
		{"GET /apis/" + group, reply(200, `{"versions":[{"version":"`+version+`"}]}`)},
		{"GET /apis/" + group + "/" + version, reply(200, `{"resources":[`+resources+`]}`)},
	}
}

func around(first step, middle []step, rest ...step) []step {
	return append(append([]step{first}, middle...), rest...)
}

func TestKindThatMoved(t *testing.T) {
	const sent = `{"apiVersion":"apps.cozystack.io/v1","kind":"Redis","spec":{},
		"metadata":{"name":"cache","namespace":"ns","labels":{"app.kubernetes.io/managed-by":"terraform"}}}`
	c := scripted(t, quick, around(post(noVersion),
		discovery(appsGroup, "v1", `{"name":"caches/status","kind":"Redis"},{"name":"caches","kind":"Redis"}`),
		step{"POST /v1/namespaces/ns/caches", expecting(t, sent, ours)},
		step{"GET /v1/namespaces/ns/caches/cache", ours},
		step{"GET /openapi/v3/apis/apps.cozystack.io/v1", reply(200, redisDocument)},
	)...)
	_, err := c.Create(t.Context(), cache, api.Content{Spec: spec.Object{}}, plain)
	outcome{}.check(t, err)
	_, err = c.Schema(t.Context(), kindNamed("Redis"))
	outcome{}.check(t, err)
}

func TestSecretsThatMoved(t *testing.T) {
	c := scripted(t, quick, around(step{"GET /apis/core.cozystack.io/v1alpha1/namespaces/ns/tenantsecrets/s", noVersion},
		discovery("core.cozystack.io", "v1", `{"name":"tenantsecrets","kind":"TenantSecret"}`),
		step{"GET /v1/namespaces/ns/tenantsecrets/s", reply(200, `{"type":"Opaque","data":{"user":"cGFzcw=="}}`)},
	)...)
	secret, err := c.Secret(t.Context(), "ns", "s", Fresh)
	if err != nil || secret.Type != "Opaque" || secret.Data["user"] != "pass" {
		t.Errorf("got %v, %v", secret, err)
	}
}

func TestKindThatLeftIsNotADeletedObject(t *testing.T) {
	notServed := fails("Redis of apps.cozystack.io is not served", api.ErrNotServed)
	converse(t, map[string]conversation{
		"kind gone":  {steps: around(get(noPlural), discovery(appsGroup, "v1alpha1", ""), get(noPlural)), want: notServed},
		"group gone": {steps: []step{get(noVersion), {"GET /apis/" + appsGroup, noVersion}, get(noVersion)}, want: notServed},
		"stray 404": {
			steps: around(get(noVersion), discovery(appsGroup, "v1alpha1", `{"name":"redises","kind":"Redis"}`), get(noVersion)),
			want:  fails("404"),
		},
		"discovery fails": {steps: []step{get(noPlural), {"GET /apis/" + appsGroup, status(500, "broken")}, get(noPlural)}, want: fails("broken")},
	}, func(t *testing.T, c *Client) error {
		if _, err := c.Refresh(t.Context(), cache, ""); err == nil {
			t.Error("the refresh succeeded")
		}
		return remove(t.Context(), c, cache, "u1")
	})
}

func TestSchema(t *testing.T) {
	document := func(answer http.HandlerFunc) step {
		return step{"GET /openapi/v3/apis/apps.cozystack.io/v1alpha1", answer}
	}
	const byName = `{ "components": { "schemas": { "a.v1alpha1.Redis": {"properties": {"spec":` + redisSchema + `}}}}}`
	converse(t, map[string]conversation{
		"by kind":           {steps: []step{document(reply(200, redisDocument))}},
		"by name, indented": {steps: []step{document(reply(200, byName))}},
		"moved": {steps: around(document(noVersion), discovery(appsGroup, "v1", `{"name":"redises","kind":"Redis"}`),
			step{"GET /openapi/v3/apis/apps.cozystack.io/v1", reply(200, redisDocument)})},
		"not served": {
			steps: around(document(reply(200, "{}")), discovery(appsGroup, "v1alpha1", "")),
			want:  fails("not served", api.ErrNotServed),
		},
		"served without a schema": {
			steps: around(document(reply(200, "{}")), discovery(appsGroup, "v1alpha1", `{"name":"redises","kind":"Redis"}`)),
			want:  fails("Redis in /openapi"),
		},
		"outage": {steps: []step{document(unavailable), document(unavailable)}, policy: impatient, want: fails("503", api.ErrTransient)},
	}, func(t *testing.T, c *Client) error {
		var group errgroup.Group
		group.SetLimit(10)
		for range 200 {
			group.Go(func() error {
				schema, err := c.Schema(t.Context(), kindNamed("Redis"))
				if err == nil && string(schema) != redisSchema {
					t.Errorf("got %s", schema)
				}
				return err
			})
		}
		return group.Wait()
	})
}

func TestSchemaFailureIsForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answer := status(500, "broken")
		c := simulated(t, func(w http.ResponseWriter, r *http.Request) { answer(w, r) })
		_, err := c.Schema(t.Context(), kindNamed("Redis"))
		fails("broken").check(t, err)
		answer = reply(200, redisDocument)
		time.Sleep(2 * failureLifetime)
		_, err = c.Schema(t.Context(), kindNamed("Redis"))
		outcome{}.check(t, err)
	})
}

func TestCancelledCallerDoesNotFailTheOthers(t *testing.T) {
	c := scripted(t, quick, step{"GET /v1alpha1", reply(200, redisDocument)})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _ = c.Schema(ctx, kindNamed("Redis"))
	_, err := c.Schema(t.Context(), kindNamed("Redis"))
	outcome{}.check(t, err)
}

func recordedDocument(tb testing.TB) []byte {
	document, err := os.ReadFile(testenv.Shared(tb, "server/openapi-v3.json"))
	if err != nil {
		tb.Fatal(err)
	}
	return document
}

func TestSchemasOfTheRealDocument(t *testing.T) {
	schemas, err := extractSchemas(recordedDocument(t), appsGroup)
	if err != nil || len(schemas) != 30 {
		t.Fatalf("got %d schemas, %v", len(schemas), err)
	}
	var schema struct{ Properties map[string]json.RawMessage }
	if err := json.Unmarshal(schemas["Redis"], &schema); err != nil || schema.Properties["authEnabled"] == nil {
		t.Errorf("got %s, %v", schemas["Redis"], err)
	}
}

func BenchmarkExtractSchemas(b *testing.B) {
	document := recordedDocument(b)
	for b.Loop() {
		if _, err := extractSchemas(document, appsGroup); err != nil {
			b.Fatal(err)
		}
	}
}
