package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

func TestItServesUntilItIsStopped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new földer", "kubeconfig")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	reader, writer := io.Pipe()
	done := make(chan error, 1)
	go func() {
		err := run(ctx, []string{"--kubeconfig", path, "--latency", "1ms"}, writer)
		writer.CloseWithError(err)
		done <- err
	}()
	if _, err := reader.Read(make([]byte, 4096)); err != nil {
		t.Fatal(err)
	}

	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Fatalf("the kubeconfig: %v, %v", info, err)
	}
	config, err := clientcmd.BuildConfigFromFlags("", path)
	if err != nil {
		t.Fatal(err)
	}
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		t.Fatal(err)
	}
	response, err := client.Get(config.Host + "/apis/apps.cozystack.io/v1alpha1/namespaces/tenant-root/tenants/root")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != 200 {
		t.Errorf("tenant root: %s", response.Status)
	}
	stop()
	if err := <-done; err != nil {
		t.Errorf("stopping gave %v", err)
	}
}

func TestCommandLines(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "kubeconfig")
	for want, args := range map[string][]string{
		"Usage: cozysandbox":       {"--help"},
		"cozysandbox dev":          {"--version"},
		"--kubeconfig is required": {},
		"not defined: -port":       {"--port", "1"},
		`unexpected argument "x"`:  {"--kubeconfig", file, "x"},
		"cannot be negative":       {"--kubeconfig", file, "--latency", "-1s"},
		`no release "v0"`:          {"--kubeconfig", file, "--release", "v0"},
		"no-such-tree":             {"--kubeconfig", file, "--source", filepath.Join(folder, "no-such-tree")},
		"not a regular file":       {"--kubeconfig", folder},
	} {
		var out strings.Builder
		if err := run(t.Context(), args, &out); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("%v gave %q, want %q", args, out.String(), want)
		}
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("files were left: %v", left)
	}
}
