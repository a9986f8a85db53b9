package main

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// linearLimit bounds the time of ten times the work. It allows a fifth for noise.
const linearLimit = 12

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark\w+/(\d+)x\S*\s+\d+\s+(\d+) ns/op`)

// growth runs a Go benchmark that has the cases 1x and 10x, and returns their medians.
func (b *bench) growth(ctx context.Context, pkg, name string, flags ...string) (once, tenfold sample, err error) {
	args := []string{"test", pkg, "-run=^$", "-bench=^" + name + "$", "-benchtime=1x", fmt.Sprint("-count=", min(b.runs, longRuns))}
	output, err := command(ctx, b.checkout, "go", append(args, flags...)...)
	if err != nil {
		return once, tenfold, err
	}
	times := map[string][]time.Duration{}
	for _, match := range benchmarkLine.FindAllStringSubmatch(output, -1) {
		nanoseconds, _ := strconv.ParseInt(match[2], 10, 64)
		times[match[1]] = append(times[match[1]], time.Duration(nanoseconds))
	}
	if len(times["1"]) == 0 || len(times["10"]) == 0 {
		return once, tenfold, fmt.Errorf("%s gave no times for 1x and 10x:\n%s", name, output)
	}
	return sample{wall: median(times["1"])}, sample{wall: median(times["10"])}, nil
}
