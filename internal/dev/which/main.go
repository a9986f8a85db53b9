// Which prints the path of each program named, installing those that are missing.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
)

func main() {
	log.SetFlags(0)
	checkout, err := tools.Checkout()
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range os.Args[1:] {
		path, err := tools.NewFinder(checkout).Find(context.Background(), name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path)
	}
}
