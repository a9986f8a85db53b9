package main

import (
	"context"
	"crypto/rand"
	"time"
)

const generatedPackages = "./internal/generated/..."

func (b *bench) generation(ctx context.Context) error {
	b.report.heading("Code generation for all kinds")
	if _, err := command(ctx, b.checkout, "go", "build", generatedPackages); err != nil {
		return err
	}
	// A flag that the cache has not seen recompiles these packages and no others. This one changes no code.
	start := time.Now()
	if _, err := command(ctx, b.checkout, "go", "build", "-gcflags="+generatedPackages+"=-D="+rand.Text(), generatedPackages); err != nil {
		return err
	}
	compile := time.Since(start)

	once, tenfold, err := b.growth(ctx, "./generator/pipeline", "BenchmarkGenerate")
	if err != nil {
		return err
	}
	compiler := sample{wall: compile}
	b.report.command("compiling the output", compiler, compiler, target{})
	b.report.command("generating it", once, compiler, atMost(1))
	b.report.command("ten times the catalog, against once", tenfold, once, atMost(linearLimit))
	return nil
}
