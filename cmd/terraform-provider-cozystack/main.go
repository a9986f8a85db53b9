// Command terraform-provider-cozystack is the provider plugin. Terraform and
// OpenTofu start it.
package main

import (
	"context"
	"flag"
	"log"

	tfprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/provider"
)

// version is set by the linker.
var version = "dev"

func main() {
	debug := flag.Bool("debug", false, "wait for a debugger, and print how to attach Terraform")
	flag.Parse()
	err := providerserver.Serve(context.Background(), func() tfprovider.Provider {
		return provider.New(provider.Options{Version: version, Kinds: generated.Kinds()})
	}, providerserver.ServeOpts{Address: "registry.terraform.io/terraformprovidercozystack/cozystack", Debug: *debug})
	if err != nil {
		log.Fatal(err)
	}
}
