package kube

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The scripts allow no request but the update's read.
func TestWriteOnlyPathsThatDoNotFitStopTheWrite(t *testing.T) {
	var content api.Content
	for index := range 2000 {
		content.WriteOnly = append(content.WriteOnly, spec.Path{"users", fmt.Sprint(strings.Repeat("u", 60), index), "password"})
	}
	refused := fails("its 2000 write-only paths")
	_, err := scripted(t, quick).Create(t.Context(), cache, content, plain)
	refused.check(t, err)
	_, _, err = update(t.Context(), scripted(t, quick, get(ours)), cache, "", plain, func(*api.Object) (*api.Content, error) { return &content, nil })
	refused.check(t, err)
	fails("its 2000 write-only paths", ErrRefused).check(t, scripted(t, quick).DryRun(t.Context(), cache, content, plain, nil))
}
