// Package playground runs programs as a new user would: in a home folder of
// their own, with none of the caller's clusters or CLI settings.
package playground

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

// personal are the prefixes of variables that could lead a program to a real
// cluster, a real state or the caller's files.
var personal = []string{"TF_", "TOFU_", "TERRAFORM_", "KUBE", "XDG_"}

// Playground is a throwaway user.
type Playground struct {
	// Kubeconfig is where that user's kubeconfig belongs.
	Kubeconfig string
	// Mirror is where the CLIs look for that user's providers.
	Mirror tools.Mirror

	env []string
}

// New sets up a user in the folder home, which the caller removes.
// env adds variables, as NAME=value.
func New(home string, env ...string) (*Playground, error) {
	kubeconfig := filepath.Join(home, ".kube", "config")
	if err := os.MkdirAll(filepath.Dir(kubeconfig), 0o700); err != nil {
		return nil, err
	}
	mirror, err := tools.UserMirror(func(string) string { return home })
	if err != nil {
		return nil, err
	}
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc(personal, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	own := []string{
		"HOME=" + home, "USERPROFILE=" + home, "APPDATA=" + home, "KUBECONFIG=" + kubeconfig,
		"CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0",
	}
	return &Playground{Kubeconfig: kubeconfig, Mirror: mirror, env: slices.Concat(inherited, own, env)}, nil
}

// Command prepares a program to run in dir. When ctx ends, the program is
// interrupted before it is killed, so that a CLI stops its providers too.
func (p *Playground) Command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = slices.Clone(p.env)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	return cmd
}
