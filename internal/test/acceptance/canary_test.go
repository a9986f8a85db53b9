package acceptance_test

import (
	"archive/zip"
	"encoding/base64"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// trail is all that a workspace's commands print and leave behind.
type trail struct {
	t *testing.T
	w *harness.Workspace
	// texts are by source. A file that a later command overwrites keeps each version.
	texts map[string][]string
	env   []string
}

// newTrail makes a workspace run the real plugin program, with every log at TRACE.
func newTrail(t *testing.T, w *harness.Workspace) *trail {
	t.Helper()
	w.Binary = true
	w.Env = []string{"TF_LOG=TRACE", "TF_LOG_PATH=" + w.Path("trace.log")}
	return &trail{t: t, w: w, texts: map[string][]string{}, env: w.Env}
}

// feed sets var.secret, which keeps it out of the configuration files that a saved plan embeds.
func (tr *trail) feed(secret string) {
	tr.w.Env = append(slices.Clone(tr.env), "TF_VAR_secret="+secret)
}

// keep adds a command's output and the files that it left.
func (tr *trail) keep(result *harness.Result) *harness.Result {
	tr.t.Helper()
	tr.texts["output"] = append(tr.texts["output"], result.Output)
	for _, name := range []string{"terraform.tfstate", "terraform.tfstate.backup", "trace.log"} {
		if text, err := os.ReadFile(tr.w.Path(name)); err == nil {
			tr.texts[name] = append(tr.texts[name], string(text))
		}
	}
	if err := os.RemoveAll(tr.w.Path("trace.log")); err != nil {
		tr.t.Fatal(err)
	}
	for _, instance := range tr.w.State() {
		tr.texts["private state"] = append(tr.texts["private state"], string(instance.Private))
	}
	return result
}

// planAndApply applies through a saved plan, and keeps that too.
func (tr *trail) planAndApply(hcl string) (plan, apply *harness.Result) {
	tr.t.Helper()
	plan = tr.keep(tr.w.Configure(hcl).Plan("-out=plan")).OK()
	archive, err := zip.OpenReader(tr.w.Path("plan"))
	if err != nil {
		tr.t.Fatal(err)
	}
	for _, file := range archive.File {
		text, err := fs.ReadFile(archive, file.Name)
		if err != nil && !file.FileInfo().IsDir() {
			tr.t.Fatal(err)
		}
		tr.texts["saved plan"] = append(tr.texts["saved plan"], string(text))
	}
	if err := archive.Close(); err != nil {
		tr.t.Fatal(err)
	}
	return plan, tr.keep(tr.w.Apply("plan"))
}

// find returns the sources that hold a text: plain, in base64, or in base64 twice as private state has it.
func (tr *trail) find(canary string) []string {
	forms := []string{canary}
	for _, once := range base64Cores(canary) {
		forms = append(append(forms, once), base64Cores(once)...)
	}
	slices.Sort(forms)
	forms = slices.Compact(forms)
	var sources []string
	for source, texts := range tr.texts {
		if slices.ContainsFunc(texts, func(text string) bool {
			return slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) })
		}) {
			sources = append(sources, source)
		}
	}
	slices.Sort(sources)
	return sources
}

// base64Cores gives what the encoding of any longer text holds, for each of the three alignments.
func base64Cores(text string) []string {
	var cores []string
	for skip := range 3 {
		whole := []byte(text[skip : skip+(len(text)-skip)/3*3])
		cores = append(cores, base64.StdEncoding.EncodeToString(whole), base64.URLEncoding.EncodeToString(whole))
	}
	return cores
}

func (tr *trail) wantNowhere(canaries ...string) {
	tr.t.Helper()
	for _, canary := range canaries {
		if sources := tr.find(canary); sources != nil {
			tr.t.Errorf("%s is in: %s", canary, strings.Join(sources, ", "))
		}
	}
}

// wantIn is the control: it shows that the search reads these sources.
func (tr *trail) wantIn(canary string, sources ...string) {
	tr.t.Helper()
	found := tr.find(canary)
	for _, source := range sources {
		if !slices.Contains(found, source) {
			tr.t.Errorf("the search misses %s in %s; it finds it in %v", canary, source, found)
		}
	}
}
