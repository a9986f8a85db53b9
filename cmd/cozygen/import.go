package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/adopt"
)

const importUsage = `Usage: cozygen import [--kubeconfig FILE] --namespace NAME --out FOLDER [--recursive]

Writes configuration and import blocks for the applications of a namespace, and
for its backup plans and security groups. It only reads the cluster, writes no
secret, and overwrites no file. It exits with 1 if a read fails for another
cause than your rights.

  --kubeconfig FILE   of the management cluster; by default, as the provider finds one
  --context NAME      a context other than the current one
  --namespace NAME    such as tenant-root
  --out FOLDER        a new folder, or one that has configuration
  --recursive         take in the namespaces of its tenants, at any depth
`

func runImport(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	options := adopt.Options{Progress: stderr}
	flags := flag.NewFlagSet("import", flag.ContinueOnError)
	flags.SetOutput(io.Discard) // main prints the error
	flags.StringVar(&options.Kubeconfig, "kubeconfig", "", "")
	flags.StringVar(&options.Context, "context", "", "")
	flags.StringVar(&options.Namespace, "namespace", "", "")
	flags.StringVar(&options.Folder, "out", "", "")
	flags.BoolVar(&options.Recursive, "recursive", false, "")
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, importUsage)
		return nil
	case err != nil && strings.Contains(err.Error(), "\n"):
		err = errors.New("an argument of several lines is no flag, and is not shown")
	case err == nil && flags.NArg() > 0:
		err = errors.New("import takes flags only")
	case err == nil && (options.Namespace == "" || options.Folder == ""):
		err = errors.New("--namespace and --out are required")
	}
	if err != nil {
		fmt.Fprint(stderr, importUsage)
		return err
	}
	kinds, err := builtInKinds()
	if err != nil {
		return err
	}
	for _, k := range kinds {
		options.Kinds = append(options.Kinds, k.Runtime())
	}

	result, err := adopt.Run(ctx, options)
	for _, note := range result.Notes {
		fmt.Fprintln(stderr, note)
	}
	if err != nil {
		// The connection's errors name the provider's settings.
		return errors.New(strings.NewReplacer("config_path", "--kubeconfig", "config_context", "--context").Replace(err.Error()))
	}
	for _, file := range result.Files {
		fmt.Fprintln(stdout, "Wrote", file)
	}
	fmt.Fprintf(stdout, "Resources to import: %d. Run init and plan in %s.\n", result.Resources, options.Folder)
	if result.Incomplete {
		return errors.New("the configuration lacks what could not be read")
	}
	return nil
}
