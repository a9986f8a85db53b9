package sandbox_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// leftOut are the recordings that are not replayed here.
var leftOut = map[string]string{
	"30-server-down": "kube-apiserver gives these replies while the server is down; the faults package replays them",
}

// installSettings are the keys of a HelmRelease's spec that only tell Flux how to
// install. The sandbox does not serve them, so they are not compared.
var installSettings = []string{"chartRef", "install", "upgrade", "maxHistory", "valuesFrom", "waitStrategy"}

// ownWords start the explanations that the sandbox words for itself. A message
// is compared up to there, and its code, reason and field in full.
var ownWords = regexp.MustCompile(`the policy cannot look|only an admin of|the parent has too little|the platform keeps keys|` +
	`a tenant's name is|its namespace "|Sandbox workloads:`)

// adoptOwnWords puts the sandbox's explanations in the place of the recorded ones.
func adoptOwnWords(got, want spec.Value) {
	switch want := want.(type) {
	case spec.List:
		items, _ := got.(spec.List)
		for index := range min(len(items), len(want)) {
			adoptOwnWords(items[index], want[index])
		}
	case spec.Object:
		members, _ := got.(spec.Object)
		for key, member := range want {
			adoptOwnWords(members[key], member)
		}
		ours, _ := members["message"].(string)
		theirs, isText := want["message"].(string)
		if at := ownWords.FindStringIndex(ours); isText && at != nil && strings.HasPrefix(theirs, ours[:at[0]]) {
			want["message"] = ours
		}
	}
}

type step struct {
	Request struct {
		Method, Path, User, ContentType string
		Body                            json.RawMessage
	}
	Response struct {
		Status      int
		ContentType string
		Body        json.RawMessage
	}
	Controller *controllerStep
}

type controllerStep struct {
	sandbox.ReleaseEdit
	Kind, Namespace, Name string
	Conditions            []sandbox.Condition
	Object                spec.Object
}

func TestReplayOfTheRealServer(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "server/exchanges"), "*.json"))
	if err != nil || len(files) <= len(leftOut) {
		t.Fatalf("found %d recordings: %v", len(files), err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".json")
		t.Run(name, func(t *testing.T) {
			if reason, ok := leftOut[name]; ok {
				t.Skip(reason)
			}
			var recording struct{ Steps []step }
			readJSON(t, file, &recording)
			c := start(t, sandbox.Options{Release: "v1.6.2", FluxPaused: true})
			for i, next := range recording.Steps {
				if next.Controller != nil {
					next.Controller.play(c)
				} else {
					next.play(c, fmt.Sprintf("step %d, %s %s", i+1, next.Request.Method, next.Request.Path))
				}
			}
		})
	}
}

var (
	uids      = regexp.MustCompile(`("uid":"|UID in object meta: )[0-9a-f-]{36}`)
	revisions = regexp.MustCompile(`"resourceVersion":"\d+"`)
	times     = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
)

func (s step) play(c cluster, what string) {
	response := c.send(cmp.Or(s.Request.User, sandbox.Admin), s.Request.Method, s.Request.Path, string(s.Request.Body),
		"Content-Type", cmp.Or(s.Request.ContentType, "application/json"))
	same(c.t, what+": status", response.Code, s.Response.Status)
	same(c.t, what+": content type", response.Header().Get("Content-Type"), cmp.Or(s.Response.ContentType, "application/json"))

	body := uids.ReplaceAllString(response.Body.String(), "$1<uid>")
	body = revisions.ReplaceAllString(body, `"resourceVersion":"<rv>"`)
	body = times.ReplaceAllString(body, "<time>")
	got, err := spec.Decode([]byte(body))
	if err != nil {
		got = body
	}
	want, err := spec.Decode(s.Response.Body)
	if err != nil {
		c.t.Fatalf("%s: %v", what, err)
	}
	if settings, ok := dig(want, "spec").(spec.Object); ok && dig(want, "kind") == "HelmRelease" {
		for _, key := range installSettings {
			delete(settings, key)
		}
	}
	adoptOwnWords(got, want)
	same(c.t, what, got, want)
}

func (s controllerStep) play(c cluster) {
	found := true
	switch {
	case s.Object["kind"] == "WorkloadMonitor":
		status := map[spec.Value]string{nil: "Unknown", false: "False", true: "True"}[dig(s.Object, "status", "operational")]
		labels := dig(s.Object, "metadata", "labels")
		found = c.SetWorkloads(text(labels, "apps.cozystack.io/application.kind"), text(s.Object, "metadata", "namespace"),
			text(labels, "apps.cozystack.io/application.name"), status)
	case s.Object != nil:
		c.PutObject(s.Object)
	default:
		found = c.EditRelease(s.Kind, s.Namespace, s.Name, s.ReleaseEdit)
		if s.Conditions != nil {
			c.SetConditions(s.Kind, s.Namespace, s.Name, s.Conditions...)
		}
	}
	if !found {
		c.t.Fatalf("the controller's step has no application: %+v", s)
	}
}

func TestDiscoveryIsTheRealOne(t *testing.T) {
	t.Parallel()
	var want spec.Value
	readJSON(t, testenv.Shared(t, "server/discovery.json"), &want)
	// The release alone: an operator's catalogs would be served beside it.
	charts, err := chart.Read(testenv.Shared(t, "cozystack/v1.6.2"))
	if err != nil {
		t.Fatal(err)
	}
	same(t, "discovery", start(t, sandbox.Options{Release: "v1.6.2", Charts: charts}).get("/apis/apps.cozystack.io/v1alpha1"), want)
}

func readJSON[T any](t *testing.T, file string, into *T) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(content, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}
