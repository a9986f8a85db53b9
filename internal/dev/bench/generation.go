package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strconv"
	"time"
)

const (
	generatedPackages = "./internal/generated/..."
	// linearLimit allows a fifth for noise.
	linearLimit = 12
)

var benchmarkLine = regexp.MustCompile(`(?m)^BenchmarkGenerate/(\d+)x\S*\s+\d+\s+(\d+) ns/op`)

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

	output, err := command(ctx, b.checkout, "go", "test", "-run=^$", "-bench=^BenchmarkGenerate$", "-benchtime=1x", "-count=3", "./generator/pipeline")
	if err != nil {
		return err
	}
	times := map[string][]time.Duration{}
	for _, match := range benchmarkLine.FindAllStringSubmatch(output, -1) {
		nanoseconds, _ := strconv.ParseInt(match[2], 10, 64)
		times[match[1]] = append(times[match[1]], time.Duration(nanoseconds))
	}
	if len(times["1"]) == 0 || len(times["10"]) == 0 {
		return fmt.Errorf("BenchmarkGenerate gave no times for 1x and 10x:\n%s", output)
	}
	compiler, once, tenfold := sample{wall: compile}, sample{wall: median(times["1"])}, sample{wall: median(times["10"])}
	b.report.command("compiling the output", compiler, compiler, target{})
	b.report.command("generating it", once, compiler, atMost(1))
	b.report.command("ten times the catalog, against once", tenfold, once, atMost(linearLimit))
	return nil
}
