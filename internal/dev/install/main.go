// Install puts a build of the provider where `tofu init` and `terraform init` find it.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: install PROGRAM VERSION")
	}
	program, version := os.Args[1], os.Args[2]
	mirror, err := tools.UserMirror(os.Getenv)
	if err != nil {
		log.Fatal(err)
	}
	copies, err := mirror.Add(tools.ProviderSource, version, program)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Installed %s %s:\n", tools.ProviderSource, version)
	for _, path := range copies {
		fmt.Println(" ", path)
	}
	fmt.Println("Where an earlier build is locked, delete its entry in .terraform.lock.hcl and run init again.")
	fmt.Print(advice(mirror, os.Getenv))
}
