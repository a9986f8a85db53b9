package rules_test

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestAddingMetadataChangesNoValueAndWritesOnce(t *testing.T) {
	w := &world{}
	w.put(api.Content{Labels: map[string]string{"team": "web"}, Spec: object(`{"replicas": 3}`), WriteOnly: []spec.Path{{"users"}}})
	w.beforeWrite = func() { w.store(`{"replicas": 7, "unheardOf": true}`) }
	added := api.Content{Labels: map[string]string{"tier": "1"}, WriteOnly: []spec.Path{{"users", "a", "password"}, {"host"}}, Protected: true}
	for range 2 {
		w.request(false, func(ctx context.Context, in *lifecycle.Instance) {
			if _, _, err := in.AddMetadata(ctx, ref, added); err != nil {
				t.Fatal(err)
			}
		})
	}
	want := api.Content{
		Labels: map[string]string{"team": "web", "tier": "1"}, Annotations: map[string]string{},
		Spec: object(`{"replicas": 7, "unheardOf": true}`), WriteOnly: []spec.Path{{"users"}, {"host"}}, Protected: true,
	}
	if diff := cmp.Diff(want, *w.stored); diff != "" || w.writes != 1 {
		t.Errorf("after %d writes (-want +got):\n%s", w.writes, diff)
	}
}
