package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"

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
	flags.StringVar(&options.Kubeconfig, "kubeconfig", "", "")
	flags.StringVar(&options.Context, "context", "", "")
	flags.StringVar(&options.Namespace, "namespace", "", "")
	flags.StringVar(&options.Folder, "out", "", "")
	flags.BoolVar(&options.Recursive, "recursive", false, "")
	err := parseFlags(flags, args, importUsage, stdout, stderr, func() error {
		if options.Namespace == "" || options.Folder == "" {
			return errors.New("--namespace and --out are required")
		}
		return nil
	})
	if err != nil {
		return err
	}
	kinds, err := builtInKinds()
	if err != nil {
		return err
	}
	options.Kinds = runtimeKinds(kinds)

	result, err := adopt.Run(ctx, options)
	for _, note := range result.Notes {
		fmt.Fprintln(stderr, note)
	}
	if err != nil {
		return withFlagNames(err)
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
