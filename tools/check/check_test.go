package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

const (
	next = "v1.7"
	root = sandbox.RootNamespace
)

var builtInLedger = sync.OnceValues(func() (*ledger.Ledger, error) { return ledger.Load(schemas.FS) })

func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KUBE") {
			os.Unsetenv(name)
		}
	}
	m.Run()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func allKinds() (kinds []*kind.Kind) {
	for _, k := range slices.Concat(generated.Kinds(), generated.Objects()) {
		kinds = append(kinds, k.Kind)
	}
	return kinds
}

// startCluster stores applications, keyed by kind/name, in the root namespace of a sandbox.
func startCluster(tb testing.TB, release string, apps map[string]string) *sandbox.Server {
	tb.Helper()
	server := harness.StartSandbox(tb, sandbox.Options{Release: release, FluxPaused: true})
	for id, text := range apps {
		kindName, name, _ := strings.Cut(id, "/")
		server.Store(kindName, root, name, harness.Decode(tb, text).(spec.Object))
	}
	return server
}

func optionsFor(tb testing.TB, kubeconfig []byte, to string) Options {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "kubeconfig")
	must(tb, os.WriteFile(path, kubeconfig, 0o600))
	client, err := kube.New(kube.Config{ConfigPath: path, Retry: harness.ProviderOptions().Retry})
	must(tb, err)
	recorded, err := builtInLedger()
	must(tb, err)
	return Options{Client: client, To: to, Ledger: recorded, Kinds: allKinds(), Overrides: overridefiles.FS, Progress: io.Discard}
}

func run(tb testing.TB, server *sandbox.Server, user, to string) *Report {
	tb.Helper()
	report, err := Run(tb.Context(), optionsFor(tb, server.Kubeconfig(user), to))
	must(tb, err)
	return report
}

func (r *Report) findings(id string) []Finding {
	for _, app := range r.Applications {
		if app.Kind+"/"+app.Name == id {
			return app.Findings
		}
	}
	return nil
}

func outline(findings []Finding) (lines []string) {
	for _, f := range findings {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(f.Severity, " ", f.Category, " ", f.Attribute)))
	}
	return lines
}

func TestWhatTheUpgradeToV17Does(t *testing.T) {
	t.Parallel()
	const restore = `"backup": {"s3AccessKey": "a", "s3SecretKey": "canary"}, "bootstrap": {"backupName": "b", "enabled": `
	tests := map[string]struct {
		stored string
		// want are among the findings, and unwanted are not. Rules may add others.
		want, unwanted []string
	}{
		"MongoDB/restores": {stored: `{` + restore + `true}}`, want: []string{"data-loss migration bootstrap.enabled"}},
		"MongoDB/calm":     {stored: `{` + restore + `false}}`, unwanted: []string{"data-loss migration bootstrap.enabled"}},
		"Postgres/db": {
			stored:   `{"external": true, "users": {"orders": {"password": "canary"}, "report": {}}}`,
			want:     []string{"change migration users.orders.password", "change migration external"},
			unwanted: []string{"change ignored users.orders.password", "change migration users.report.password"},
		},
		"MariaDB/sql": {
			stored:   `{"users": {"a": {"maxUserConnections": 1, "password": "canary"}, "b": {"maxUserConnections": 1, "password": ""}}}`,
			want:     []string{"change migration users.a.password"},
			unwanted: []string{"change migration users.b.password", "change ignored users.b.password"},
		},
		"RabbitMQ/unset":  {stored: `{}`, want: []string{"change default-moves resources_preset"}},
		"RabbitMQ/pinned": {stored: `{"resourcesPreset": "t1.nano"}`, unwanted: []string{"change default-moves resources_preset"}},
		"Kubernetes/prod": {
			stored:   `{"nodeGroups": {"web": {"maxReplicas": 3}}, "addons": {"fluxcd": {"enabled": true}}}`,
			want:     []string{"data-loss migration", "change migration node_groups", "change ignored addons.fluxcd"},
			unwanted: []string{"change ignored node_groups", "failure migration node_groups"},
		},
		"Kubernetes/long": {
			stored: `{"nodeGroups": {"a-name-that-is-far-too-long-for-a-pool": {}}, "addons": {"fluxcd": {"enabled": false}}}`,
			want:   []string{"failure migration node_groups", "info ignored addons.fluxcd"},
		},
		"FoundationDB/fdb":    {stored: `{"cluster": {"version": "7.4.1"}}`, want: []string{"info migration cluster.version"}, unwanted: []string{"change ignored cluster.version"}},
		"FoundationDB/old":    {stored: `{"cluster": {"version": "7.1.67"}}`, want: []string{"failure refused version"}},
		"SeaweedFS/seaweedfs": {stored: `{}`, want: []string{"info migration master.volume_size_limit_mb"}},
	}
	apps := map[string]string{"Redis/plain": `{}`, "Redis/wrong-today": `{"replicas": "many", "typo": 1}`}
	for id, test := range tests {
		apps[id] = test.stored
	}
	server := startCluster(t, testenv.Baseline, apps)
	report := run(t, server, sandbox.Admin, next)
	for id, test := range tests {
		got := outline(report.findings(id))
		if slices.ContainsFunc(test.want, func(line string) bool { return !slices.Contains(got, line) }) ||
			slices.ContainsFunc(test.unwanted, func(line string) bool { return slices.Contains(got, line) }) {
			t.Errorf("%s has %q, want %q and not %q", id, got, test.want, test.unwanted)
		}
	}
	if got := slices.Concat(report.findings("Redis/plain"), report.findings("Redis/wrong-today")); got != nil {
		t.Errorf("the upgrade changes nothing for Redis, yet: %+v", got)
	}
	if !slices.IsSortedFunc(report.Applications, func(a, b Application) int { return a.Findings[0].Severity.compare(b.Findings[0].Severity) }) {
		t.Error("the worst do not come first")
	}
	text := report.Text()
	if !strings.Contains(text, "The pools: prod-web.") || !strings.Contains(text, `To keep it: resources_preset = "t1.nano"`) || strings.Contains(text, "canary") {
		t.Error(text)
	}

	// A cluster on a later patch has been through that migration, and the upgraded one through all.
	patched := run(t, startCluster(t, "v1.6.5", apps), sandbox.Admin, next)
	if got := outline(patched.findings("MongoDB/restores")); slices.Contains(got, "data-loss migration bootstrap.enabled") || patched.findings("Kubernetes/prod") == nil {
		t.Errorf("from v1.6.5:\n%s", patched.Text())
	}
	must(t, server.UseRelease(next))
	if upgraded := run(t, server, sandbox.Admin, next); len(upgraded.Applications) > 0 {
		t.Errorf("after the upgrade:\n%s", upgraded.Text())
	}
}

// writeTree makes a folder in upstream's layout, with a chart for each kind.
func writeTree(t *testing.T, schemaOf map[string]string) string {
	dir := t.TempDir()
	for kindName, text := range schemaOf {
		name := strings.ToLower(kindName)
		for path, content := range map[string]string{
			"packages/apps/" + name + "/values.schema.json": text,
			"packages/system/" + name + "-rd/cozyrds/" + name + ".yaml": fmt.Sprintf("apiVersion: cozystack.io/v1alpha1\nkind: ApplicationDefinition\n"+
				"metadata: {name: %[1]s}\nspec:\n  application: {kind: %[2]s, plural: %[1]ses, singular: %[1]s}\n  release: {prefix: %[1]s-}\n", name, kindName),
		} {
			path = filepath.Join(dir, path)
			must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
		}
	}
	return dir
}

func TestAFolderIsComparedWithTheClustersOwnSchemas(t *testing.T) {
	t.Parallel()
	const wiki = `{"type": "object", "properties": {
		"mode": {"type": "string", "enum": [%s], "default": %s}, "port": {"type": "integer", "maximum": %d},
		"apiToken": {"type": "string", "default": "canary-%[3]d"}, "hook": {"type": "string" %s},
		"pages": {"type": "array", "items": {"type": "object", "properties": {"size": {"type": "integer", "default": %[3]d}}}} %[5]s}}`
	server := startCluster(t, testenv.Baseline, map[string]string{"NATS/bus": `{}`})
	charts := slices.DeleteFunc(server.Charts(), func(c chart.Chart) bool { return c.Kind != "NATS" && c.Kind != "Tenant" })
	for _, name := range []string{"Wiki", "Own"} {
		lower := strings.ToLower(name)
		own := chart.Chart{Kind: name, Plural: lower + "es", Singular: lower, Prefix: lower + "-"}
		must(t, own.SetSchema(fmt.Appendf(nil, wiki, `"a", "b"`, `"a"`, 9999999, "", `, "old\u001b[2J\n": {"type": "string"}`)))
		charts = append(charts, own)
	}
	must(t, server.UseCharts(charts))
	server.Store("Own", root, "x", spec.Object{})
	server.Store("Wiki", root, "docs", harness.Decode(t, `{"port": 7654321, "hook": "canary hook", "pages": [{}], "old\u001b[2J\n": "canary"}`).(spec.Object))
	server.SetMetadata("Wiki", root, "docs", nil, map[string]string{"terraform.cozystack.io/write-only": `[["port"]]`})

	report := run(t, server, sandbox.Admin, writeTree(t, map[string]string{"Wiki": fmt.Sprintf(wiki, `"b"`, `"b"`, 80, `, "format": "ipv4"`, "")}))
	want := []string{"failure refused hook", "failure refused port", `change ignored ["old\x1b[2J\n"]`,
		"change default-moves apiToken", "change default-moves mode", "change default-moves pages.0.size"}
	findings := report.findings("Wiki/docs")
	if diff := cmp.Diff(want, outline(findings)); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
	if mode, size := findings[4], findings[5]; mode.Pin != nil || !strings.Contains(mode.Message, "cannot be kept") ||
		size.Pin == nil || size.Pin.Within != "pages.0" || spec.Encode(size.Pin.Spec) != `{"size":9999999}` {
		t.Errorf("the pins: %+v, %+v", mode, size)
	}
	if got := outline(report.findings("NATS/bus")); !slices.Equal(got, []string{"failure kind-removed"}) {
		t.Errorf("a kind that goes: %q", got)
	}
	asJSON, err := json.Marshal(report)
	must(t, err)
	text := report.Text()
	for _, secret := range []string{"canary", "7654321", "\x1b"} {
		if strings.Contains(text+string(asJSON), secret) {
			t.Errorf("%q shows in:\n%s\n%s", secret, text, asJSON)
		}
	}
	if report.findings("Own/x") != nil || !strings.Contains(text, "Not checked: the applications of kind Own") {
		t.Errorf("a kind of the operator's own:\n%s", text)
	}
}

func TestARuleIsNewsOnlyIfItStartsToFail(t *testing.T) {
	t.Parallel()
	server := startCluster(t, testenv.Baseline, map[string]string{
		"RabbitMQ/queue": `{"replicas": 1}`, "Kubernetes/prod": `{"nodeGroups": {"web": {"maxReplicas": 7, "roles": ["web"]}}}`,
	})
	options := optionsFor(t, server.Kubeconfig(sandbox.Admin), next)
	later := []string{testenv.Current(t, next)}
	rules := map[string][]kind.Rule{
		"RabbitMQ": {
			{ID: "always", Require: "spec.replicas > 1"},
			{ID: "by-release", Require: "spec.replicas > 1", Releases: later},
			{ID: "by-sign", Require: "!cluster.atLeast('v1.7.0')", Warn: true},
			{ID: "at-create", Require: "false", Releases: later, Trigger: kind.OnCreate},
			{ID: "resized", Each: spec.Path{"resourcesPreset"}, Require: "self == oldSelf", Trigger: kind.OnUpdate, Warn: true},
		},
		"Kubernetes":      {{ID: "sees-new-pools", Require: "cluster.apps('KubernetesNodes').exists(p, 'web' in p.spec.roles)", Releases: later}},
		"KubernetesNodes": {{ID: "of-a-new-pool", Require: "spec.maxReplicas != 7"}},
	}
	for index, k := range options.Kinds {
		options.Kinds[index] = new(*k)
		options.Kinds[index].Rules = rules[k.Name]
	}
	report, err := Run(t.Context(), options)
	must(t, err)
	var got []string
	for _, app := range report.Applications {
		for _, f := range app.Findings {
			if f.Category == Rule {
				got = append(got, fmt.Sprint(app.Name, " ", f.Severity, " ", f.Rule))
			}
		}
	}
	if want := []string{"prod-web failure of-a-new-pool", "queue failure by-release", "queue change by-sign", "queue change resized"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATenantSeesItsOwnNamespacesAndIsToldTheRest(t *testing.T) {
	t.Parallel()
	server := harness.StartSandbox(t, sandbox.Options{Release: testenv.Baseline})
	server.Store("Tenant", root, "shop", spec.Object{})
	must(t, kube.Poll(t.Context(), func() (bool, error) { return server.Idle(), nil }))
	server.AddNamespace("elsewhere")
	for _, namespace := range []string{"tenant-shop", "elsewhere"} {
		server.Store("RabbitMQ", namespace, "of-"+namespace, spec.Object{})
	}
	for _, user := range []string{sandbox.TenantView, sandbox.TenantAdmin, sandbox.TenantSA} {
		server.ClearRequests()
		report := run(t, server, user, next)
		if found := report.findings("RabbitMQ/of-tenant-shop"); found == nil || report.findings("RabbitMQ/of-elsewhere") != nil || len(report.Unread) > 0 ||
			!strings.Contains(report.Text(), "You may not read HelmReleases") {
			t.Errorf("as %s:\n%s", user, report.Text())
		}
		for _, request := range server.Requests() {
			if request.Method != http.MethodGet || strings.Contains(request.Path, "secrets") {
				t.Errorf("sent %s %s", request.Method, request.Path)
			}
		}
	}

	for _, test := range []struct{ user, namespace, to, want string }{
		{sandbox.TenantAdmin, "elsewhere", next, "any application in namespace elsewhere: you may not list them"},
		{sandbox.Admin, "tenant-typo", next, "found no application in namespace tenant-typo"},
		{sandbox.Admin, "Tenant/root", next, "is not the name of a namespace"},
		{sandbox.Admin, root, "v0.0", "neither a folder nor a release"},
		{sandbox.Admin, root, t.TempDir(), "root of a Cozystack tree"},
	} {
		options := optionsFor(t, server.Kubeconfig(test.user), test.to)
		options.Namespace = test.namespace
		if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}

	proxy, err := faults.Start(server.Kubeconfig(sandbox.Admin))
	must(t, err)
	defer proxy.Close()
	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/redises"), Times: faults.Always, Fault: faults.InternalError("broken")})
	report, err := Run(t.Context(), optionsFor(t, proxy.Kubeconfig(), next))
	must(t, err)
	if len(report.Unread) != 1 || !strings.Contains(report.Text(), "Could not read Redis") || report.findings("RabbitMQ/of-elsewhere") == nil {
		t.Errorf("with a list that fails:\n%s", report.Text())
	}
}

// crowdedCluster has count applications in one namespace, most of which the upgrade touches.
func crowdedCluster(tb testing.TB, count int) *sandbox.Server {
	specs := [][2]string{
		{"Postgres", `{"users": {"orders": {"password": "a password"}}, "databases": {"shop": {"roles": {"admin": ["orders"]}}}}`},
		{"Kubernetes", `{"nodeGroups": {"web": {"maxReplicas": 3}}}`}, {"RabbitMQ", `{}`}, {"Redis", `{}`}, {"Bucket", `{}`},
	}
	apps := map[string]string{}
	for index := range count {
		apps[fmt.Sprintf("%s/n%d", specs[index%len(specs)][0], index)] = specs[index%len(specs)][1]
	}
	return startCluster(tb, testenv.Baseline, apps)
}

func TestANamespaceTakesOneListForEachKind(t *testing.T) {
	t.Parallel()
	server := crowdedCluster(t, progressStep)
	options := optionsFor(t, server.Kubeconfig(sandbox.Admin), next)
	var progress strings.Builder
	options.Namespace, options.Progress = root, &progress
	report, err := Run(t.Context(), options)
	must(t, err)
	seen := map[string]bool{}
	for _, request := range server.Requests() {
		if seen[request.Path] {
			t.Errorf("%s was asked for twice", request.Path)
		}
		seen[request.Path] = true
	}
	if most := len(server.Charts()) + 8; len(seen) > most || report.Checked < progressStep || !strings.Contains(progress.String(), "Checked 500 of") {
		t.Errorf("%d requests, want at most %d; %d checked; progress:\n%s", len(seen), most, report.Checked, &progress)
	}
}

// The time includes the sandbox's, which runs in this process.
func BenchmarkCheck2000(b *testing.B) {
	server := crowdedCluster(b, 2000)
	for b.Loop() {
		run(b, server, sandbox.Admin, next)
	}
}

func TestMistakesInMigrationsAreNamed(t *testing.T) {
	t.Parallel()
	const good = "- {id: a, kind: Redis, since: v1.7.0, severity: info, message: m"
	for text, want := range map[string]string{
		"\uFEFF# note\r\n" + good + "}\r\n": "",
		"":                                  "",
		good + ", whne: x}":                 "upgrades/a.yml:1: invalid YAML: field whne not found",
		good + ", when: 'spec.('}":          "Redis a: require:",
		good + ", at: replicaz}":            "replicaz is no field of Redis",
		good + ", explains: [replicaz]}":    "replicaz is no field of Redis",
		good + ", creates: {kind: Redis}}":  "creates needs specs",
		good + ", each: size, stores: x}":   "each does not go with",

		strings.Replace(good, "Redis", "Rediss", 1) + "}": `kind "Rediss"`,
		strings.Replace(good, "v1.7.0", "next", 1) + "}":  "since must be a version",
		strings.Replace(good, "info", "bad", 1) + "}":     "severity must be one of",
	} {
		_, err := loadMigrations(fstest.MapFS{"upgrades/a.yml": {Data: []byte(text)}}, allKinds())
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAPatchReleaseIsCheckedByItsMigrationsAndADowngradeIsRefused(t *testing.T) {
	t.Parallel()
	server := startCluster(t, testenv.Baseline, map[string]string{
		"MongoDB/restores": `{"backup": {"s3AccessKey": "a", "s3SecretKey": "b"}, "bootstrap": {"backupName": "b", "enabled": true}}`,
	})
	for to, restores := range map[string]bool{"v1.6.4": false, "v1.6.6": true, "v1.7.3": true} {
		report := run(t, server, sandbox.Admin, to)
		if slices.Contains(outline(report.findings("MongoDB/restores")), "data-loss migration bootstrap.enabled") != restores {
			t.Errorf("to %s:\n%s", to, report.Text())
		}
	}
	if _, err := Run(t.Context(), optionsFor(t, server.Kubeconfig(sandbox.Admin), "v1.5.4")); err == nil || !strings.Contains(err.Error(), "Only an upgrade") {
		t.Errorf("a downgrade gives %v", err)
	}
}
