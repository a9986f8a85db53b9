package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

// builtInKinds resolves the ledger and overrides that this binary was built with.
func builtInKinds() ([]*resolve.Kind, error) {
	l, err := ledger.Load(schemas.FS)
	if err != nil {
		return nil, err
	}
	return resolveBuiltIn(l)
}

func resolveBuiltIn(l *ledger.Ledger) ([]*resolve.Kind, error) {
	set, err := overrides.Load(overridefiles.FS)
	if err != nil {
		return nil, err
	}
	kinds, _, err := resolve.Kinds(l, set)
	if err != nil {
		return nil, err
	}
	objects, _, err := resolve.Objects(l, set)
	return append(kinds, objects...), err
}

func runtimeKinds(resolved []*resolve.Kind) []*kind.Kind {
	kinds := make([]*kind.Kind, len(resolved))
	for index, k := range resolved {
		kinds[index] = k.Runtime()
	}
	return kinds
}

// parseFlags reads the flags of a command that connects to a cluster and takes
// no operands. It prints the usage when asked for it, and on any mistake.
func parseFlags(flags *flag.FlagSet, args []string, usage string, stdout, stderr io.Writer, validate func() error) error {
	flags.SetOutput(io.Discard) // main prints the error
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		return err
	case err != nil && strings.Contains(err.Error(), "\n"):
		// It may be the content of a kubeconfig.
		err = errors.New("an argument of several lines is no flag, and is not shown")
	case err == nil && flags.NArg() > 0:
		err = fmt.Errorf("%s takes flags only", flags.Name())
	case err == nil:
		err = validate()
	}
	if err != nil {
		fmt.Fprint(stderr, usage)
	}
	return err
}

// withFlagNames rewords a connection's error, which names the provider's settings.
func withFlagNames(err error) error {
	return errors.New(strings.NewReplacer("config_path", "--kubeconfig", "config_context", "--context").Replace(err.Error()))
}
