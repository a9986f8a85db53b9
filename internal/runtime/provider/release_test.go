package provider

import (
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// interceptor passes requests to a sandbox in memory, unless answer has written a reply of its own.
type interceptor struct {
	server *sandbox.Server
	answer func(http.ResponseWriter, *http.Request) bool
}

func (i *interceptor) RoundTrip(request *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	if request.Body == nil {
		request.Body = http.NoBody
	}
	if i.answer == nil || !i.answer(reply, request) {
		i.server.Handler().ServeHTTP(reply, request)
	}
	return reply.Result(), nil
}

// clusterOn returns a provider's view of a new sandbox.
func clusterOn(t *testing.T, options sandbox.Options) (*cluster, *interceptor) {
	t.Helper()
	options.NoListener = true
	server, err := sandbox.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	transport := &interceptor{server: server}
	client, err := kube.New(kube.Config{
		Host: "https://127.0.0.1", Token: server.Token(sandbox.Admin), Transport: transport, Retry: kube.RetryPolicy{Lag: time.Nanosecond},
	})
	if err != nil {
		t.Fatal(err)
	}
	c := newCluster(Options{Kinds: generated.Kinds(), Objects: generated.Objects()})
	c.connect(client)
	return c, transport
}

// answerWith replies to the requests whose path holds part.
func answerWith(part string, status int, body []byte) func(http.ResponseWriter, *http.Request) bool {
	return func(w http.ResponseWriter, request *http.Request) bool {
		if !strings.Contains(request.URL.Path, part) {
			return false
		}
		w.WriteHeader(status)
		_, _ = w.Write(body)
		return true
	}
}

// editedCharts returns the baseline's charts, in which one node of a kind's schema is changed.
func editedCharts(t *testing.T, kindName string, path spec.Path, edit func(node spec.Object)) []chart.Chart {
	t.Helper()
	charts, err := testenv.Ledger(t).Charts(testenv.Baseline)
	if err != nil {
		t.Fatal(err)
	}
	edited := &charts[slices.IndexFunc(charts, func(c chart.Chart) bool { return c.Kind == kindName })]
	schema, _ := spec.Decode(edited.Schema)
	node, _ := path.Get(schema)
	edit(node.(spec.Object))
	edited.Schema = []byte(spec.Encode(schema))
	return charts
}

func TestEveryKindOfEveryReleaseHasAKnownSchema(t *testing.T) {
	for _, release := range testenv.Ledger(t).Releases() {
		c, _ := clusterOn(t, sandbox.Options{Release: release.Name})
		// Ordinary kinds come first: they must find the release with no help from an application.
		for _, kinds := range []map[string]*servedKind{c.objectKinds, c.kinds} {
			for name, served := range kinds {
				_, err := c.client.Schema(t.Context(), served.resource())
				if served.servedBy(release.Name) && err == nil && !served.ServesKnownSchema(t.Context()) {
					t.Errorf("%s: %s is taken for unknown, on %v", release.Name, name, served.Releases(t.Context()))
				}
			}
		}
	}
}

func TestTheRealServersSchemasAreKnown(t *testing.T) {
	document, err := os.ReadFile(testenv.Shared(t, "server/openapi-v3.json"))
	if err != nil {
		t.Fatal(err)
	}
	c, transport := clusterOn(t, sandbox.Options{Release: testenv.Baseline})
	transport.answer = answerWith("/openapi/v3/apis/"+appsAPIVersion, http.StatusOK, document)
	for name, served := range c.kinds {
		if known := served.ServesKnownSchema(t.Context()); known != served.servedBy(testenv.Baseline) {
			t.Errorf("%s: got %v", name, known)
		}
	}
	if version, err := c.shownVersion(t.Context()); version != "" || err != nil {
		t.Errorf("it shows a sign of %q, %v", version, err)
	}
}

func TestANewerSchemaIsUnknownForItsKindAlone(t *testing.T) {
	for name, test := range map[string]struct {
		kind  string
		path  spec.Path
		edit  func(spec.Object)
		known bool
	}{
		"a new default":   {"Redis", spec.Path{"properties", "replicas"}, func(n spec.Object) { n["default"] = 7 }, true},
		"a new field":     {"Redis", spec.Path{"properties"}, func(n spec.Object) { n["novel"] = spec.Object{"type": "string"} }, false},
		"a dropped field": {"Redis", spec.Path{"properties"}, func(n spec.Object) { delete(n, "external") }, false},
		"a new choice":    {"Redis", spec.Path{"properties", "version"}, func(n spec.Object) { n["enum"] = append(n["enum"].(spec.List), "v99") }, false},
		"no enum":         {"Redis", spec.Path{"properties", "version"}, func(n spec.Object) { delete(n, "enum") }, false},
		"a field in a map": {"Postgres", spec.Path{"properties", "users", "additionalProperties", "properties"},
			func(n spec.Object) { n["novel"] = spec.Object{"type": "string"} }, false},
	} {
		c, _ := clusterOn(t, sandbox.Options{Release: testenv.Baseline, Charts: editedCharts(t, test.kind, test.path, test.edit)})
		if got := c.kinds[test.kind].ServesKnownSchema(t.Context()); got != test.known || !c.kinds["Tenant"].ServesKnownSchema(t.Context()) {
			t.Errorf("%s: got %v, or the tenant is affected", name, got)
		}
	}
}

func TestOnlyAWiderBoundMakesASchemaUnknown(t *testing.T) {
	field := &spec.Field{Type: spec.TypeInteger, Limits: &spec.Limits{Minimum: "1", Maximum: "5"}}
	for text, want := range map[string]bool{
		`{"minimum": 1, "maximum": 5}`: true, `{"exclusiveMinimum": 2, "maximum": 4}`: true,
		`{"minimum": 0, "maximum": 5}`: false, `{"minimum": 1, "maximum": 6}`: false, `{"minimum": 1}`: false,
	} {
		schema, _ := spec.Decode([]byte(text))
		if got := (releaseSchema{}).matches(field, schema.(spec.Object), nil); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestTheVersionComesFromSigns(t *testing.T) {
	add := func(key string) func(spec.Object) {
		return func(properties spec.Object) { properties[key] = spec.Object{"type": "string"} }
	}
	properties := spec.Path{"properties"}
	preset := editedCharts(t, "RabbitMQ", properties.Child("resourcesPreset"), func(n spec.Object) { n["default"] = "s1.nano" })
	// A slim installation lacks most kinds, which must not pass for a removed field.
	slim := slices.DeleteFunc(slices.Clone(preset), func(c chart.Chart) bool { return c.Kind != "Tenant" && c.Kind != "RabbitMQ" })
	for _, test := range []struct {
		charts []chart.Chart
		want   string
	}{
		{nil, ""},
		{editedCharts(t, "ClickHouse", properties, add("version")), "v1.6.3"},
		{preset, "v1.6.4"},
		{slim, "v1.6.4"},
		{editedCharts(t, "OpenBAO", properties, add("seal")), "v1.6.5"},
		{editedCharts(t, "Kubernetes", properties, func(n spec.Object) { delete(n, "nodeGroups") }), "v1.7.0"},
	} {
		c, _ := clusterOn(t, sandbox.Options{Release: testenv.Baseline, Charts: test.charts})
		if got, err := c.shownVersion(t.Context()); got != test.want || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, test.want)
		}
		if got := c.kinds["Tenant"].Releases(t.Context()); len(test.charts) != len(slim) && semver.MajorMinor(got[0]) != semver.MajorMinor(testenv.Baseline) {
			t.Errorf("one changed field makes the cluster pass for %v", got)
		}
	}
	if c, _ := clusterOn(t, sandbox.Options{Release: "v1.7"}); !c.atLeast(t.Context(), "v1.7.2") || c.atLeast(t.Context(), "v1.8.0") {
		t.Error("v1.7 does not show the sign of v1.7.2")
	}
}

func TestUnreadableSchemasProveNothing(t *testing.T) {
	for status, fails := range map[int]bool{http.StatusForbidden: false, http.StatusBadRequest: true} {
		c, transport := clusterOn(t, sandbox.Options{Release: "v1.7"})
		transport.answer = answerWith("/openapi/", status, nil)
		if got, err := c.shownVersion(t.Context()); got != "" || (err != nil) != fails || c.kinds["Redis"].ServesKnownSchema(t.Context()) {
			t.Errorf("%d: got %q, %v, or a known schema", status, got, err)
		}
	}
}
