package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/mod/semver"
)

// Finder locates programs, and installs the ones that are missing.
// Any number of goroutines and processes may use one folder at once.
type Finder struct {
	dir     string
	sources map[string]source
}

// NewFinder returns a Finder that installs into the .tools folder of a checkout.
func NewFinder(checkout string) *Finder {
	return &Finder{dir: filepath.Join(checkout, ".tools"), sources: sources}
}

// Find returns the absolute path of the named program.
func (f *Finder) Find(ctx context.Context, name string) (string, error) {
	src, known := f.sources[name]
	if path, err := exec.LookPath(name); err == nil && atLeast(ctx, path, src.minimum) {
		return path, nil
	}
	if !known {
		return "", fmt.Errorf("%s is not on PATH", name)
	}
	prefix := filepath.Join(f.dir, src.conda+"-"+src.version)
	if path, err := locate(prefix, name, src); err == nil {
		return path, nil
	}
	if err := f.install(ctx, prefix, name, src); err != nil {
		return "", fmt.Errorf("%s is missing from PATH or too old, and version %s could not be installed: %w", name, src.version, err)
	}
	return locate(prefix, name, src)
}

var versionPattern = regexp.MustCompile(`\d+\.\d+\.\d+`)

// atLeast reports whether a program's version is minimum or later.
func atLeast(ctx context.Context, program, minimum string) bool {
	if minimum == "" {
		return true
	}
	// The CLIs would write to the home folder, and Terraform would look for updates.
	home, err := os.MkdirTemp("", "version")
	if err != nil {
		return false
	}
	defer os.RemoveAll(home)
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.Env = append(os.Environ(), "HOME="+home, "CHECKPOINT_DISABLE=1")
	output, err := cmd.Output()
	return err == nil && semver.Compare("v"+string(versionPattern.Find(output)), "v"+minimum) >= 0
}

// install fills a staging folder and renames it, so that prefix is whole or absent.
func (f *Finder) install(ctx context.Context, prefix, name string, src source) error {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(f.dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := locate(prefix, name, src); err == nil {
		return nil // Someone installed it while we waited.
	}

	staging := prefix + ".partial"
	defer os.RemoveAll(staging)
	if err := errors.Join(os.RemoveAll(prefix), os.RemoveAll(staging)); err != nil {
		return err
	}
	if condaErr := f.installFromConda(ctx, staging, src); condaErr != nil {
		if src.release == "" {
			return condaErr
		}
		if err := installFromRelease(ctx, staging, name, src); err != nil {
			return errors.Join(condaErr, err)
		}
	}
	return os.Rename(staging, prefix)
}

func (f *Finder) installFromConda(ctx context.Context, prefix string, src source) error {
	cmd := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", src.conda+"="+src.version)
	// micromamba writes to the home folder whatever its settings, so it gets one
	// of its own. The user's mirrors and proxies still apply.
	home := filepath.Join(f.dir, "micromamba")
	if err := os.MkdirAll(home, 0o755); err != nil {
		return err
	}
	cmd.Env = append(os.Environ(), "HOME="+home, "MAMBA_ROOT_PREFIX="+filepath.Join(home, "root"), "XDG_CACHE_HOME="+home)
	for variable, file := range map[string]string{"CONDARC": ".condarc", "MAMBARC": ".mambarc"} {
		settings := filepath.Join(os.Getenv("HOME"), file)
		if _, err := os.Stat(settings); err == nil && os.Getenv(variable) == "" {
			cmd.Env = append(cmd.Env, variable+"="+settings)
		}
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("conda-forge: %w\n%s", err, output)
	}
	return nil
}

// locate finds a program in an installed package.
func locate(prefix, name string, src source) (string, error) {
	// On Windows, conda packages keep their programs in Library/bin.
	for _, file := range []string{src.file, "bin/" + name, "Library/bin/" + name} {
		if file == "" {
			continue
		}
		path := filepath.Join(prefix, filepath.FromSlash(Executable(file)))
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not in %s", name, prefix)
}
