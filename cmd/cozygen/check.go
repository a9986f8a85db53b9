package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/check"
)

const checkUsage = `Usage: cozygen check --to RELEASE [--namespace NAME | --all-namespaces] [--format text|json]

Says what an upgrade of the platform to RELEASE will do to each application,
whether or not Terraform manages it. It only reads the cluster, and prints no
secret. It exits with 0 if nothing needs doing, with 2 if something does, and
with 1 on an error or if some applications could not be read.

  --to RELEASE        a release that this cozygen knows, or a folder with Cozystack's source
  --namespace NAME    check one namespace, such as tenant-root
  --all-namespaces    check every namespace that you may see (the default)
  --format FORMAT     text (the default) or json
  --kubeconfig FILE   of the management cluster; by default, as the provider finds one
  --context NAME      a context other than the current one
`

// errActionNeeded ends the program with status 2, and with no message beyond the report.
var errActionNeeded = errors.New("the upgrade needs action")

func runCheck(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	options, connection := check.Options{Overrides: overridefiles.FS, Progress: stderr}, kube.Config{UserAgent: "cozygen"}
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	flags.StringVar(&options.To, "to", "", "")
	flags.Func("namespace", "", func(name string) error {
		if options.Namespace = name; name == "" {
			return errors.New("it names no namespace")
		}
		return nil
	})
	all, format := flags.Bool("all-namespaces", false, ""), flags.String("format", "text", "")
	flags.StringVar(&connection.ConfigPath, "kubeconfig", "", "")
	flags.StringVar(&connection.ConfigContext, "context", "", "")
	err := parseFlags(flags, args, checkUsage, stdout, stderr, func() error {
		switch {
		case options.To == "":
			return errors.New("--to is required")
		case *all && options.Namespace != "":
			return errors.New("give --namespace or --all-namespaces, not both")
		case *format != "text" && *format != "json":
			return fmt.Errorf("unknown format %q: use text or json", *format)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if options.Ledger, err = ledger.Load(schemas.FS); err != nil {
		return err
	}
	kinds, err := resolveBuiltIn(options.Ledger)
	if err != nil {
		return err
	}
	options.Kinds = runtimeKinds(kinds)
	if options.Client, err = kube.New(connection); err != nil {
		return withFlagNames(err)
	}

	report, err := check.Run(ctx, options)
	if err != nil {
		return withFlagNames(err)
	}
	if *format == "json" {
		encoder := json.NewEncoder(stdout)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(report)
	} else {
		_, err = io.WriteString(stdout, report.Text())
	}
	switch {
	case err != nil:
		return err
	case len(report.Unread) > 0:
		return errors.New("the report lacks what could not be read")
	case report.NeedAction() > 0:
		return errActionNeeded
	}
	return nil
}
