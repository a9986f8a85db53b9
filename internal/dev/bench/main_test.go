package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestASmallRunPrintsItsFigures(t *testing.T) {
	testenv.Program(t, "tofu")
	// The shell's cluster must get no request.
	t.Setenv("KUBE_HOST", "https://127.0.0.1:1")
	var out strings.Builder
	provider, err := (&bench{scratch: t.TempDir()}).build(t.Context(), testenv.Root(t), providerPackage)
	if err != nil {
		t.Fatal(err)
	}
	args := strings.Fields("-parts plan,create,wide,wait -kinds redis -objects 2 -entries 2 -runs 1 -wait 300ms -latency 1ms")
	if err := run(t.Context(), append(args, "-provider", provider, "-against", provider), &out); err != nil {
		t.Fatalf("%v\n%s", err, out.String())
	}
	for _, want := range []string{
		`2 × Redis`, `to the idle plugin .* s .*×`, `plan, to the last release .* s .*× +at most 1.05×`,
		`outputs are missing +[1-9]`, `create, to the last release .* s .*× +at most 1.05×`, `20 of each, to 2 .* s .*× +at most 12×`,
		`requests in a plan +[1-9] +at most 30: met`, `an install of 300ms .* at most 1.00 s`, `of 9 targets met`,
	} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("no line matches %q in\n%s", want, out.String())
		}
	}
}

func TestReportJudgesEachBound(t *testing.T) {
	var out strings.Builder
	r := report{out: &out}
	floor := sample{wall: time.Second}
	r.command("at the limit", sample{wall: 3 * time.Second}, floor, atMost(3))
	r.command("over it", sample{wall: 3100 * time.Millisecond}, floor, atMost(3))
	r.command("for context", floor, floor, target{})
	r.summary()
	want := `3.00× +at most 3×: met\n.*3.10× +at most 3×: MISSED\n.*1.00×\n\n1 of 2 targets met`
	if !regexp.MustCompile(want).MatchString(out.String()) {
		t.Errorf("got\n%s", out.String())
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	for args, want := range map[string]string{
		"-parts plan,fast": `"fast" is none of one, plan`,
		"-objects 0":       "must be positive",
		"plan":             `unexpected argument "plan"`,
	} {
		if err := run(t.Context(), strings.Fields(args), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
