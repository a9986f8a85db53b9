package provider_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

var wideEntries = flag.Int("entries", 500, "users and databases of the narrower object of BenchmarkWide")

// BenchmarkWide creates and plans one object with no CLI, whose own time grows with the square of the width.
func BenchmarkWide(b *testing.B) {
	server, err := sandbox.Start(sandbox.Options{Release: testenv.Baseline, NoRequestLog: true})
	succeed(b, err, nil)
	defer server.Close()
	server.SetDelays(sandbox.EvenDelays(sandbox.AtOnce))
	p, kinds := connect(b, server), generated.Kinds()
	postgres := kinds[slices.IndexFunc(kinds, func(k *codec.Kind) bool { return k.Name == "Postgres" })]
	for _, times := range []int{1, 10} {
		users, databases := spec.Object{}, spec.Object{}
		for n := range times * *wideEntries {
			user := fmt.Sprint("user", n)
			users[user] = spec.Object{"password": fmt.Sprint("password-", n)}
			databases[fmt.Sprint("db", n)] = spec.Object{"roles": spec.Object{"admin": spec.List{user}}}
		}
		values := spec.Object{"users": users, "databases": databases}
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			for b.Loop() {
				m := p.resource(b, postgres, "wide")
				change := m.plan(values)
				validated, err := p.server.ValidateResourceConfig(b.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: m.typeName, Config: change.Config})
				succeed(b, err, validated.Diagnostics)
				succeed(b, nil, m.carryOut(change))
				m.plan(values)
				server.Remove(postgres.Name, sandbox.RootNamespace, m.name)
			}
		})
	}
}
