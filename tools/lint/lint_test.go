package lint

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func widget() []*resolve.Kind {
	object := func(name string, fields ...*resolve.Field) *resolve.Field {
		return &resolve.Field{Name: name, Type: spec.TypeObject, Fields: fields}
	}
	size := &resolve.Field{Name: "size", Type: spec.TypeString}
	return []*resolve.Kind{{TypeName: "widget", Spec: object("",
		object("disk", size, &resolve.Field{Name: "password", WriteOnly: true}, &resolve.Field{Name: "free"}, object("marker")),
		&resolve.Field{Name: "groups", Type: spec.TypeMap, Elem: object("", size)},
		&resolve.Field{Name: "items", Type: spec.TypeList, Elem: object("", size)},
	)}}
}

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mes modules é")
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func findings(t *testing.T, files map[string]string) []string {
	t.Helper()
	dir := write(t, files)
	_, err := Dir(dir, widget())
	var list problem.List
	if err != nil && !errors.As(err, &list) {
		t.Fatal(err)
	}
	var lines []string
	for _, finding := range list {
		finding.File = filepath.ToSlash(strings.TrimPrefix(finding.File, dir+string(filepath.Separator)))
		lines = append(lines, finding.Error())
	}
	return lines
}

func resource(body string) string { return "resource \"cozystack_widget\" \"w\" {\n" + body + "\n}\n" }

// Each case has one KEY, which is tried both spelt well and misspelt.
func TestAKeyIsFoundWhereverItIsWritten(t *testing.T) {
	for _, configuration := range []string{
		resource(`disk = { KEY = 1, password_wo = "", password_wo_version = 1, free = { a = 1 }, marker = {} }`),
		resource(`disk = ({ "KEY" : 1, (var.computed) = 2, "${var.computed}x" = 3 })`),
		resource(`groups = { any_name = { KEY = 1 }, (var.name) = {} }`),
		resource(`items = [{}, { KEY = 1 }]`),
		resource(`disk = var.on ? null : { KEY = 1 }`),
		resource(`disk = merge(var.unknown, try({ KEY = 1 }, {}))`),
		resource(`disk = merge([{}, { KEY = 1 }]...)`),
		resource(`disk = lookup({ prod = {} }, var.env, { KEY = 1 })`),
		resource(`disk = one([{ KEY = 1 }])`),
		resource(`items = concat([], [for n in var.names : { KEY = n }])`),
		resource(`items = flatten([for a in var.a : [for b in a : { KEY = b }]])`),
		resource(`items = flatten([{ size = { inner = 1 } }, values({ any = [[{ KEY = 1 }]] })])`),
		resource(`disk = lookup({ other = { x = 1 }, disk = { KEY = 1 } }, "disk", null)`),
		resource(`items = [for v in [{ other = 1 }] : merge(v, { KEY = 1 }) if v.other == 2]`),
		resource(`items = values({ any = { KEY = 1 } })`),
		resource(`groups = zipmap(["a"], [{ KEY = 1 }])`),
		resource(`groups = { for name, group in { any = { KEY = 1 } } : name => merge(group, {}) }`),
		resource(`items = [for row in [{ other = 1, disk = { KEY = 1 } }] : row.disk]`),
		resource(`disk = local.a`) + "locals {\na = local.b.disk\nb = { other = { x = 1 }, disk = { KEY = 1 } }\n}",
		resource(`disk = local.sizes[var.env].disk`) + `locals { sizes = { prod = { other = 1, disk = { KEY = 1 } } } }`,
		resource(`disk = local.list[1]`) + `locals { list = [{ other = 1 }, { KEY = 1 }] }`,
		resource(`disk = local.a`) + `locals { a = merge(local.a.deeper, local.a, { KEY = 1 }) }`,
		resource("for_each = local.all\ndisk = each.value.disk") + `locals { all = { a = { name = 1, disk = { KEY = 1 } } } }`,
		resource(`items = [for local in var.x : local.a]`+"\ndisk = { KEY = 1 }") + `locals { a = { shadowed = 1 } }`,
		resource(`disk = var.disk`) + `variable "disk" { default = { KEY = 1 } }`,
		resource(`groups = var.groups`) + `variable "groups" { type = map(object({ KEY = optional(string) })) }`,
		resource(`disk = { KEY = 1 }`) + `resource "other_widget" "w" { disk = { foreign = 1 } }`,
	} {
		if got := findings(t, map[string]string{"main.tf": strings.Replace(configuration, "KEY", "size", 1)}); got != nil {
			t.Errorf("%s\nspelt well: %q", configuration, got)
		}
		before, _, _ := strings.Cut(configuration, "KEY")
		line := 1 + strings.Count(before, "\n")
		got := findings(t, map[string]string{"main.tf": strings.Replace(configuration, "KEY", "szie", 1)})
		if len(got) != 1 || !strings.HasPrefix(got[0], fmt.Sprintf("main.tf:%d:", line)) || !strings.HasSuffix(got[0], `the nearest is "size"`) {
			t.Errorf("%s\nmisspelt: %q", configuration, got)
		}
	}
}

func TestFilesAndModules(t *testing.T) {
	misspelt := resource(`disk = { szie = 1 }`)
	got := findings(t, map[string]string{
		".terraform/modules/main.tf": misspelt,
		".#main.tf":                  misspelt,
		"main.tf.bak":                misspelt,
		"broken.tf":                  "\nresource {{",
		"locals.tf":                  `locals { disk = { sise = 1 } }`,
		"provider.tf":                `provider "cozystack" { exec = { arg = [], env = { ANY = 1 } } }`,
		"windows.tofu":               "\uFEFF" + strings.ReplaceAll(resource("metadata = { label = {} }\ntimeouts = { craete = 1 }"), "\n", "\r\n"),
		"child/main.tf":              resource("disk = local.disk\ngroups = { a = { sizes = 1 } }"),
		"main.tf.json": `{"resource": {"cozystack_widget": {"j": {
			"disk": "${local.disk}",
			"items": [{"//": "a comment", "Size": 1}],
			"groups": {"a": "${merge({ siz = 1 })}"}}}}}`,
	})
	const dropped = " is no attribute, so it is silently dropped; the nearest is "
	want := []string{
		`broken.tf:2: Argument or block definition required: An argument or block definition is required here.`,
		`child/main.tf:3: cozystack_widget.groups.*: "sizes"` + dropped + `"size"`,
		`locals.tf:1: cozystack_widget.disk: "sise"` + dropped + `"size"`,
		`main.tf.json:3: cozystack_widget.items.*: "Size"` + dropped + `"size"`,
		`main.tf.json:4: cozystack_widget.groups.*: "siz"` + dropped + `"size"`,
		`provider.tf:1: provider.cozystack.exec: "arg"` + dropped + `"args"`,
		`windows.tofu:2: cozystack_widget.metadata: "label"` + dropped + `"labels"`,
		`windows.tofu:3: cozystack_widget.timeouts: "craete"` + dropped + `"create"`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// Followed naively, these locals would take 2^64 steps.
func TestEachLocalIsFollowedOnce(t *testing.T) {
	configuration := resource("disk = local.l64") + "locals {\nl0 = { szie = 1 }\n"
	for level := range 64 {
		configuration += fmt.Sprintf("l%d = merge(local.l%d, local.l%[2]d)\n", level+1, level)
	}
	if got := findings(t, map[string]string{"main.tf": configuration + "}"}); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

// Each local chooses between two members of the next: 2^64 paths, to one object.
func TestLocalsThatChooseBetweenMembers(t *testing.T) {
	configuration := resource("disk = local.pick64") + "locals {\ntree0 = { szie = 1 }\npick0 = local.tree64\n"
	for level := range 64 {
		configuration += fmt.Sprintf("tree%d = { a = local.tree%d, b = local.tree%[2]d }\n", level+1, level)
		configuration += fmt.Sprintf("pick%d = var.on ? local.pick%d.a : local.pick%[2]d.b\n", level+1, level)
	}
	if got := findings(t, map[string]string{"main.tf": configuration + "}"}); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestAFileStandsForItsModule(t *testing.T) {
	dir := write(t, map[string]string{
		"main.tf":        resource("disk = local.disk"),
		"locals.tf":      `locals { disk = { szie = 1 } }`,
		"child/other.tf": resource("disk = { szie = 1 }"),
	})
	count, err := Paths([]string{filepath.Join(dir, "locals.tf"), filepath.Join(dir, "main.tf")}, widget())
	if list, _ := errors.AsType[problem.List](err); count != 2 || len(list) != 1 {
		t.Errorf("read %d files, and found: %v", count, err)
	}
}

func TestNothingToCheckIsAnError(t *testing.T) {
	dir := write(t, map[string]string{"README.md": ""})
	for path, want := range map[string]string{
		dir: "no .tf or .tofu file", filepath.Join(dir, "README.md"): "is no folder", filepath.Join(dir, "missing"): "missing",
	} {
		if _, err := Dir(path, widget()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}
