package shipping

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestInstallFromASnapshot(t *testing.T) {
	t.Parallel()
	dist, version := buildSnapshot(t)
	stem := "terraform-provider-cozystack_" + version + "_"
	archive := stem + tools.Platform + ".zip"

	// A registry expects exactly the zips and the manifest among the checksums.
	manifest := read(t, filepath.Join(testenv.Root(t), "cmd", "terraform-provider-cozystack", "terraform-registry-manifest.json"))
	want := fmt.Sprintf("%x  %s\n%x  %s\n",
		sha256.Sum256(read(t, filepath.Join(dist, archive))), archive, sha256.Sum256(manifest), stem+"manifest.json")
	if diff := cmp.Diff(sortedLines(want), sortedLines(string(read(t, filepath.Join(dist, stem+"SHA256SUMS"))))); diff != "" {
		t.Errorf("checksums (-want +got):\n%s", diff)
	}

	// The CLIs unpack a zip themselves, as they do one from a registry.
	u := newUser(t)
	for _, registry := range tools.Registries {
		dir := filepath.Join(string(u.Mirror), registry, filepath.FromSlash(tools.ProviderSource))
		must(t, os.MkdirAll(dir, 0o755))
		must(t, os.WriteFile(filepath.Join(dir, archive), read(t, filepath.Join(dist, archive)), 0o644))
	}

	bundles, err := filepath.Glob(filepath.Join(dist, "cozystack-tools-*.tar.gz"))
	if err != nil || len(bundles) != 1 {
		t.Fatalf("archives of the tools: %v, %v", bundles, err)
	}
	u.run(t, u.home, testenv.Program(t, "tar"), "-xzf", bundles[0])
	cozysandbox := filepath.Join(u.home, tools.Executable("cozysandbox"))
	wantText(t, u.run(t, u.home, filepath.Join(u.home, tools.Executable("cozygen")), "--version"), version)
	wantText(t, u.run(t, u.home, cozysandbox, "--version"), version)

	u.startSandboxProgram(t, cozysandbox)
	u.tryDemo(t, version)
}

// buildSnapshot runs the release configuration for this platform alone.
func buildSnapshot(t *testing.T) (dist, version string) {
	t.Helper()
	root, scratch := testenv.Root(t), t.TempDir()
	dist = filepath.Join(scratch, "dist")

	var config map[string]any
	must(t, yaml.Unmarshal(read(t, filepath.Join(root, ".goreleaser.yml")), &config))
	config["dist"] = dist
	for _, build := range config["builds"].([]any) {
		build.(map[string]any)["targets"] = []string{tools.Platform}
	}
	text, err := yaml.Marshal(config)
	must(t, err)
	configFile := filepath.Join(scratch, "goreleaser.yml")
	must(t, os.WriteFile(configFile, text, 0o644))

	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "goreleaser"), "release", "--snapshot", "--skip=sign", "--config", configFile)
	cmd.Dir = root
	output(t, cmd)

	var metadata struct{ Version string }
	must(t, json.Unmarshal(read(t, filepath.Join(dist, "metadata.json")), &metadata))
	return dist, metadata.Version
}

// startSandboxProgram runs cozysandbox until the test ends, and waits for its kubeconfig.
func (u user) startSandboxProgram(t *testing.T, program string) {
	t.Helper()
	cmd := u.Command(t.Context(), u.home, program, "--release", u.release, "--kubeconfig", u.Kubeconfig)
	cmd.Stderr = t.Output()
	must(t, cmd.Start())
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	t.Cleanup(func() { <-exited })
	for {
		select {
		case <-exited:
			t.Fatalf("cozysandbox ended early: %v", cmd.ProcessState)
		case <-time.After(20 * time.Millisecond):
			if _, err := os.Stat(u.Kubeconfig); err == nil {
				return
			}
		}
	}
}

func sortedLines(text string) []string {
	return slices.Sorted(strings.Lines(text))
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}
