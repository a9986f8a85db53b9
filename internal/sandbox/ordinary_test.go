package sandbox_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

// endpoint is where one ordinary kind lives.
type endpoint struct{ group, kind, plural, namespace string }

var (
	plans          = endpoint{sandbox.BackupsGroup, "Plan", "plans", root}
	backupJobs     = endpoint{sandbox.BackupsGroup, "BackupJob", "backupjobs", root}
	restoreJobs    = endpoint{sandbox.BackupsGroup, "RestoreJob", "restorejobs", root}
	backups        = endpoint{sandbox.BackupsGroup, "Backup", "backups", root}
	backupClasses  = endpoint{sandbox.BackupsGroup, "BackupClass", "backupclasses", ""}
	packages       = endpoint{sandbox.PlatformGroup, "Package", "packages", ""}
	packageSources = endpoint{sandbox.PlatformGroup, "PackageSource", "packagesources", ""}
	securityGroups = endpoint{sandbox.SDNGroup, "SecurityGroup", "securitygroups", root}
	tenantSecrets  = endpoint{sandbox.CoreGroup, "TenantSecret", "tenantsecrets", root}
	options        = endpoint{sandbox.CoreGroup, "Option", "options", root}
	tenantModules  = endpoint{sandbox.CoreGroup, "TenantModule", "tenantmodules", root}
	tenantSpaces   = endpoint{sandbox.CoreGroup, "TenantNamespace", "tenantnamespaces", ""}
)

const (
	ofDB     = `"applicationRef":{"kind":"Postgres","name":"db"},"backupClassName":"cozy-default"`
	planSpec = `"spec":{` + ofDB + `,"schedule":{"cron":"@daily"}}`
)

func (e endpoint) path(name string) string {
	scope := ""
	if e.namespace != "" {
		scope = "/namespaces/" + e.namespace
	}
	return strings.TrimSuffix("/apis/"+e.group+"/v1alpha1"+scope+"/"+e.plural+"/"+name, "/")
}

// body makes an object from the inside of its metadata and the rest of its keys.
func (e endpoint) body(metadata, rest string) string {
	return fmt.Sprintf(`{"apiVersion":"%s/v1alpha1","kind":%q,"metadata":{%s},%s}`, e.group, e.kind, metadata, rest)
}

func (c cluster) post(e endpoint, name, rest string) spec.Value {
	c.t.Helper()
	return c.expect(http.StatusCreated, http.MethodPost, e.path(""), e.body(`"name":"`+name+`"`, rest))
}

func (c cluster) awaitPhase(e endpoint, name, phase string) spec.Value {
	c.t.Helper()
	c.eventually(func() bool { return text(c.get(e.path(name)), "status", "phase") == phase }, name, "never reaches", phase)
	return c.get(e.path(name))
}

func TestEachStorageGivesItsOwnVerdicts(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		endpoint
		content                      string
		dryRunWrites                 bool
		stale, unversioned, wrongUID int
		patch                        int
		missingKind                  string
	}{
		{plans, planSpec, false, 409, 422, 409, 200, "plans"},
		{securityGroups, `"spec":{}`, true, 409, 200, 200, 200, "CiliumNetworkPolicy"},
		{tenantSecrets, `"data":{"a":"Yg=="}`, true, 200, 200, 200, 404, "Secret"},
	} {
		t.Run(test.kind, func(t *testing.T) {
			t.Parallel()
			c := start(t, sandbox.Options{})
			c.PauseControllers()
			c.expect(201, http.MethodPost, test.path("")+"?dryRun=All", test.body(`"name":"dry"`, test.content))
			same(t, "a dry run writes", c.exists(test.path("dry")), test.dryRunWrites)
			same(t, "the kind in a 404", text(c.expect(404, http.MethodGet, test.path("x"), ""), "details", "kind"), test.missingKind)

			c.post(test.endpoint, "x", test.content)
			c.expect(409, http.MethodPost, test.path(""), test.body(`"name":"x"`, test.content))
			c.expect(400, http.MethodPost, test.path("")+"?fieldValidation=Strict", test.body(`"name":"y"`, test.content+`,"odd":1`))
			c.expect(422, http.MethodPost, test.path(""), test.body(`"name":"Y"`, test.content))
			c.expect(test.stale, http.MethodPut, test.path("x"), test.body(`"name":"x","resourceVersion":"1"`, test.content))
			c.expect(test.unversioned, http.MethodPut, test.path("x"), test.body(`"name":"x"`, test.content))
			patched := c.send(sandbox.Admin, http.MethodPatch, test.path("x"), `{"metadata":{"labels":{"a":"b"}}}`, "Content-Type", "application/merge-patch+json")
			same(t, "a merge patch", patched.Code, test.patch)
			c.expect(test.wrongUID, http.MethodDelete, test.path("x"), `{"preconditions":{"uid":"other"}}`)
		})
	}
}

func TestSecurityGroupReadsBackChangedAndWaitsForItsFinalizer(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	created := c.post(securityGroups, "web", `"spec":{"attachments":[{"kind":"Redis","name":"a"}],"egress":[],
		"ingress":[{"fromSG":[],"toPorts":[{"ports":[{"port":"80","protocol":"tcp"}]}]}]}`)
	same(t, "the spec", spec.Encode(dig(created, "spec")),
		`{"attachments":[{"apiGroup":"apps.cozystack.io","kind":"Redis","name":"a"}],"ingress":[{"toPorts":[{"ports":[{"port":"80","protocol":"TCP"}]}]}]}`)
	for _, refused := range []string{
		`{"attachments":[{"kind":"Redis","name":"cluster"}]}`, `{"ingress":[{"fromCIDR":["10.0.0.0/33"]}]}`, `{"egress":[{"toFQDNs":[{}]}]}`,
		`{"ingress":[{"toPorts":[{"ports":[{"port":"80-90"}]}]}]}`, `{"ingress":[{"toPorts":[{"ports":[{"protocol":"icmp"}]}]}]}`, `{"egress":[{"toSG":[""]}]}`,
	} {
		c.expect(422, http.MethodPost, securityGroups.path(""), securityGroups.body(`"name":"bad"`, `"spec":`+refused))
	}

	path := securityGroups.path("web")
	c.eventually(func() bool { return dig(c.get(path), "metadata", "finalizers") != nil }, "no finalizer")
	c.PauseControllers()
	c.expect(200, http.MethodDelete, path, "")
	same(t, "it is being deleted", dig(c.get(path), "metadata", "deletionTimestamp") != nil, true)
	c.ResumeControllers()
	c.eventually(func() bool { return !c.exists(path) }, "the group stays")
}

func TestTenantSecretEncodesAnEchoTwiceAndKeepsLabels(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	path := tenantSecrets.path("s")
	c.expect(201, http.MethodPost, tenantSecrets.path(""), tenantSecrets.body(`"name":"s","labels":{"a":"b"}`, `"stringData":{"k":"v"}`))
	updated := c.expect(200, http.MethodPut, path, tenantSecrets.body(`"name":"s"`, `"data":{},"stringData":`+spec.Encode(dig(c.get(path), "stringData"))))
	stored, _ := c.Secret(root, "s")
	same(t, "the data", stored, map[string]string{"k": "dg=="})
	same(t, "the label", text(updated, "metadata", "labels", "a"), "b")
	c.expect(422, http.MethodPut, path, tenantSecrets.body(`"name":"s"`, `"type":"example.org/other"`))

	c.PutSecret(root, "hidden", nil, false)
	c.expect(409, http.MethodPost, tenantSecrets.path(""), tenantSecrets.body(`"name":"hidden"`, `"type":"Opaque"`))
}

func TestJobsGoThroughTheirPhases(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	c.Store("Postgres", root, "db", spec.Object{"databases": spec.Object{"shop": spec.Object{}}})
	c.Store("Postgres", root, "copy", spec.Object{"databases": spec.Object{"other": spec.Object{}}})
	c.post(restoreJobs, "early", `"spec":{"backupRef":{"name":"first"}}`)
	c.awaitPhase(restoreJobs, "early", "Failed")

	c.post(backupJobs, "first", `"spec":{`+ofDB+`}`)
	same(t, "the job's backup", text(c.awaitPhase(backupJobs, "first", "Succeeded"), "status", "backupRef", "name"), "first")
	taken := text(c.get(backups.path("first")), "metadata", "uid")
	c.expect(200, http.MethodDelete, backupJobs.path("first"), "")
	c.post(backupJobs, "first", `"spec":{`+ofDB+`}`)
	c.awaitPhase(backupJobs, "first", "Succeeded")
	same(t, "the backup of a recreated job", text(c.get(backups.path("first")), "metadata", "uid"), taken)

	c.post(restoreJobs, "back", `"spec":{"backupRef":{"name":"first"},"targetApplicationRef":{"kind":"Postgres","name":"copy"}}`)
	c.awaitPhase(restoreJobs, "back", "Succeeded")
	restored, _ := c.Stored("Postgres", root, "copy")
	same(t, "the databases", spec.Encode(restored["databases"]), `{"shop":{}}`)
	same(t, "the source", text(restored, "bootstrap", "oldName"), "tenant-root-db")
	same(t, "the restores", c.Restores(), 1)

	c.Store("Redis", root, "cache", spec.Object{})
	c.post(backupJobs, "unbound", `"spec":{"applicationRef":{"kind":"Redis","name":"cache"},"backupClassName":"cozy-default"}`)
	c.awaitPhase(backupJobs, "unbound", "Failed")
	c.post(backupJobs, "classless", `"spec":{"applicationRef":{"kind":"Redis","name":"cache"},"backupClassName":"none"}`)
	c.await(backupJobs.path("classless"), "Ready", "False")
	same(t, "the phase without a class", text(c.get(backupJobs.path("classless")), "status", "phase"), "")
}

func TestPackageIsReadyOnceItsSourceHasTheVariant(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	c.expect(201, http.MethodPost, packages.path(""), packages.body(`"name":"p","labels":{"platform.cozystack.io/no-delete":"true"}`, `"spec":{}`))
	c.await(packages.path("p"), "Ready", "False")
	c.post(packageSources, "p", `"spec":{"variants":[{"name":"default"}]}`)
	c.await(packages.path("p"), "Ready", "True")
	c.expect(422, http.MethodDelete, packages.path("p"), "")
}

func TestViewsOfTheCoreGroup(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	same(t, "the classes", spec.Encode(dig(c.get(options.path("backupclass")), "spec")), `{"items":[{"value":"cozy-default"}]}`)
	c.Offer("storageclass", "ssd")
	same(t, "the storage", spec.Encode(dig(c.get(options.path("storageclass")), "spec")), `{"items":[{"default":true,"label":"ssd (default)","value":"ssd"}]}`)
	c.BreakOption("image")
	c.expect(500, http.MethodGet, options.path("image"), "")
	c.expect(404, http.MethodGet, options.path("colour"), "")
	c.expect(405, http.MethodPost, options.path(""), options.body(`"name":"x"`, `"spec":{}`))
	c.await(tenantModules.path("info"), "Ready", "True")
	same(t, "a tenant's namespace", c.send(sandbox.TenantView, http.MethodGet, tenantSpaces.path(root), "").Code, 200)
	same(t, "a missing namespace", c.send(sandbox.TenantView, http.MethodGet, tenantSpaces.path("tenant-x"), "").Code, 403)
	c.expect(404, http.MethodGet, tenantSpaces.path("tenant-x"), "")

	c.SetOptionSource("Redis", "storageclass", "storageClass")
	document := c.get("/openapi/v3/apis/apps.cozystack.io/v1alpha1")
	same(t, "the field's list", text(document, "components", "schemas", "com.github.cozystack.cozystack.pkg.apis.apps.v1alpha1.Redis",
		"properties", "spec", "properties", "storageClass", "x-cozystack-options", "source"), "storageclass")
}

func TestReviewsAgreeWithTheRights(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	ask := func(user, plural, question string) spec.Value {
		answer, _ := spec.Decode(c.send(user, http.MethodPost, "/apis/authorization.k8s.io/v1/"+plural, `{"spec":`+question+`}`).Body.Bytes())
		return dig(answer, "status")
	}
	tenants := endpoint{"apps.cozystack.io", "Tenant", "tenants", root}
	for _, test := range []struct {
		user, verb string
		endpoint
		want bool
	}{
		{sandbox.TenantView, "get", plans, true}, {sandbox.TenantView, "delete", plans, false}, {sandbox.TenantAdmin, "delete", plans, true},
		{sandbox.TenantSA, "delete", securityGroups, true}, {sandbox.TenantSuperAdmin, "delete", backups, false},
		{sandbox.TenantSuperAdmin, "get", backupClasses, false}, {sandbox.TenantView, "get", options, true},
		{sandbox.TenantView, "get", tenantModules, false}, {sandbox.TenantSuperAdmin, "delete", tenantSecrets, false},
		{sandbox.TenantAdmin, "delete", tenants, false}, {sandbox.TenantSuperAdmin, "delete", tenants, true},
	} {
		what := fmt.Sprint(test.user, " may ", test.verb, " ", test.plural)
		same(t, what, c.send(test.user, strings.ToUpper(test.verb), test.path("x"), "").Code != http.StatusForbidden, test.want)
		question := fmt.Sprintf(`{"resourceAttributes":{"verb":%q,"group":%q,"resource":%q,"namespace":%q}}`, test.verb, test.group, test.plural, test.namespace)
		same(t, what+", by review", dig(ask(test.user, "selfsubjectaccessreviews", question), "allowed") == true, test.want)
		rules, _ := dig(ask(test.user, "selfsubjectrulesreviews", `{"namespace":"`+root+`"}`), "resourceRules").(spec.List)
		same(t, what+", by rules", slices.ContainsFunc(rules, func(rule spec.Value) bool {
			return spec.Encode(dig(rule, "resources")) == `["`+test.plural+`"]` && strings.Contains(spec.Encode(dig(rule, "verbs")), test.verb)
		}), test.want)
	}
}

func TestCustomResourcesArePrunedFilledAndChecked(t *testing.T) {
	t.Parallel()
	c := start(t, sandbox.Options{})
	c.PauseControllers()
	gateways := endpoint{sandbox.GatewayGroup, "TenantGateway", "tenantgateways", root}
	created := c.send(sandbox.Admin, http.MethodPost, gateways.path(""), gateways.body(`"name":"g"`, `"spec":{"apex":"a","odd":1,"dns01":null},"status":{"x":1}`))
	same(t, "the warning", created.Header().Get("Warning"), `299 - "unknown field \"spec.odd\""`)
	stored := c.get(gateways.path("g"))
	same(t, "the spec", spec.Encode(dig(stored, "spec")), `{"apex":"a","certMode":"http01","gatewayClassName":"cilium","issuerName":"letsencrypt-prod"}`)
	same(t, "the status", dig(stored, "status"), nil)
	for _, refused := range []string{`{}`, `{"apex":1}`, `{"apex":"a","certMode":"none"}`} {
		c.expect(422, http.MethodPost, gateways.path(""), gateways.body(`"name":"h"`, `"spec":`+refused))
	}
	c.expect(400, http.MethodPost, securityGroups.path(""), securityGroups.body(`"name":"s"`, `"spec":{"ingress":[{"toPorts":[{"ports":[{"port":80}]}]}]}`))

	c.post(backupJobs, "j", `"spec":{`+ofDB+`}`)
	edit := c.send(sandbox.Admin, http.MethodPatch, backupJobs.path("j"), `{"spec":{"backupClassName":"other"}}`, "Content-Type", "application/merge-patch+json")
	same(t, "another class for a job", edit.Code, 422)

	document := c.get("/openapi/v3/apis/gateway.cozystack.io/v1alpha1")
	same(t, "the served default", text(document, "components", "schemas", "io.cozystack.gateway.v1alpha1.TenantGateway", "properties", "spec", "properties", "certMode", "default"), "http01")
	same(t, "security groups on v1.5.4", start(t, sandbox.Options{Release: "v1.5.4"}).exists(securityGroups.path("")), false)
}
