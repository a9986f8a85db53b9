package tools

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

const (
	archivePath = "/v1.2.3/tofu_1.2.3_" + Platform + ".zip"
	sumsPath    = "/v1.2.3/tofu_1.2.3_SHA256SUMS"
)

// release returns the files of a release whose archive holds one program.
func release(t *testing.T, program string) map[string][]byte {
	t.Helper()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	file, err := writer.Create(Executable(program))
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(file, "released")
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	sums := fmt.Appendf(nil, "00  other.zip\n%x  %s\n", sha256.Sum256(archive.Bytes()), filepath.Base(archivePath))
	return map[string][]byte{archivePath: archive.Bytes(), sumsPath: sums}
}

// isolatedFinder has an empty PATH, and a loopback server for releases.
func isolatedFinder(t *testing.T, files map[string][]byte) (finder *Finder, requests *atomic.Int32) {
	t.Helper()
	t.Setenv("PATH", t.TempDir())
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if content, found := files[r.URL.Path]; found {
			_, _ = w.Write(content)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	tofu := source{conda: "opentofu", version: "1.2.3", minimum: "1.2", release: server.URL + "/v"}
	return &Finder{dir: t.TempDir(), sources: map[string]source{"tofu": tofu}}, requests
}

func putOnPath(t *testing.T, name, script string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
	if err := os.WriteFile(filepath.Join(os.Getenv("PATH"), name), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
}

func wantTofu(t *testing.T, finder *Finder, want string) {
	t.Helper()
	path, err := finder.Find(t.Context(), "tofu")
	if err != nil {
		t.Error(err)
		return
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestPathComesFirstUnlessTooOld(t *testing.T) {
	finder, _ := isolatedFinder(t, release(t, "tofu"))
	wantTofu(t, finder, "released")

	const recent = "#!/bin/sh\necho OpenTofu v1.10.0\n"
	putOnPath(t, "tofu", recent)
	wantTofu(t, finder, recent)

	putOnPath(t, "tofu", "#!/bin/sh\necho OpenTofu v1.1.9\n")
	wantTofu(t, finder, "released")
}

func TestCondaComesBeforeTheRelease(t *testing.T) {
	finder, _ := isolatedFinder(t, release(t, "tofu"))
	putOnPath(t, "micromamba", "#!/bin/sh\n/bin/mkdir -p \"$4/bin\" && printf '%s %s' \"$7\" \"$8\" >\"$4/bin/tofu\"\n")
	wantTofu(t, finder, "conda-forge opentofu=1.2.3")
}

func TestReleaseServesWhenCondaFails(t *testing.T) {
	finder, _ := isolatedFinder(t, release(t, "tofu"))
	putOnPath(t, "micromamba", "#!/bin/sh\nexit 1\n")
	wantTofu(t, finder, "released")
}

func TestConcurrentCallersInstallOnce(t *testing.T) {
	finder, requests := isolatedFinder(t, release(t, "tofu"))
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { wantTofu(t, finder, "released") })
	}
	callers.Wait()
	if got := requests.Load(); got != 2 {
		t.Errorf("%d requests, want one for the checksums and one for the archive", got)
	}
}

func TestBadReleaseInstallsNothing(t *testing.T) {
	tampered := release(t, "tofu")
	tampered[archivePath] = append(tampered[archivePath], 0)
	unlisted := release(t, "tofu")
	delete(unlisted, sumsPath)

	for want, files := range map[string]map[string][]byte{
		"does not match its published checksum": tampered,
		"SHA256SUMS: 404":                       unlisted,
		"file does not exist":                   release(t, "other"),
	} {
		t.Run(want, func(t *testing.T) {
			finder, _ := isolatedFinder(t, files)
			if _, err := finder.Find(t.Context(), "tofu"); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("error = %v, want %q", err, want)
			}
			if left, _ := filepath.Glob(filepath.Join(finder.dir, "opentofu*")); left != nil {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func TestUnknownProgramIsNamed(t *testing.T) {
	finder, _ := isolatedFinder(t, nil)
	if _, err := finder.Find(t.Context(), "nonesuch"); err == nil || err.Error() != "nonesuch is not on PATH" {
		t.Errorf("error = %v", err)
	}
}
