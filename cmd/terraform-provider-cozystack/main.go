// Command terraform-provider-cozystack is the provider plugin. Terraform and
// OpenTofu start it.
package main

import (
	"flag"
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	buildversion "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/version"
)

// version is set by the linker, except under go install.
var version string

func main() {
	debug := flag.Bool("debug", false, "wait for a debugger, and print how to attach Terraform")
	flag.Parse()
	var options []tf6server.ServeOpt
	if *debug {
		options = append(options, tf6server.WithManagedDebug())
	} else {
		fastpath.Tune()
	}
	server := func() tfprotov6.ProviderServer {
		return provider.NewServer(provider.Options{Version: buildversion.Of(version), Kinds: generated.Kinds(), Objects: generated.Objects()})
	}
	if err := tf6server.Serve(fastpath.Address, server, options...); err != nil {
		log.Fatal(err)
	}
}
