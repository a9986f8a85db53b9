package main

import (
	"context"
	"os"
	"path/filepath"
)

// trimmable are the parts of the schema that the idle plugin can leave out.
var trimmable = []string{"descriptions", "nesting", "list and ephemeral schemas", "other types"}

// schemaCosts plans with idle plugins that each differ in one way.
func (b *bench) schemaCosts(ctx context.Context) error {
	program, err := os.ReadFile(b.idle)
	if err != nil {
		return err
	}
	doubled := filepath.Join(b.scratch, filepath.Base(b.idle))
	if err := os.WriteFile(doubled, append(program, program...), 0o700); err != nil {
		return err
	}
	for _, size := range []int{1, b.objects} {
		if err := b.eachContest(ctx, size, func(c *contest) error { return b.compareSchemas(ctx, c, doubled) }); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) compareSchemas(ctx context.Context, c *contest, doubled string) error {
	type variant struct{ label, program, without string }
	variants := []variant{{"idle plugin", b.idle, ""}, {"in a file of twice the size", doubled, ""}}
	for _, part := range trimmable {
		variants = append(variants, variant{"without " + part, b.idle, part})
	}
	workspaces := make([]workspace, len(variants))
	for index, v := range variants {
		user, err := b.install(v.program, "BENCH_WITHOUT="+v.without, "BENCH_TYPE=cozystack_"+c.typeName)
		if err != nil {
			return err
		}
		if workspaces[index], err = b.newWorkspace(ctx, user, c.configuration(false)); err != nil {
			return err
		}
		if err := c.ours.copyStateTo(workspaces[index]); err != nil {
			return err
		}
	}
	medians, err := race(ctx, b.runs, workspaces...)
	if err != nil {
		return err
	}
	for index, v := range variants {
		b.report.command(v.label, medians[index], medians[0], target{})
	}
	return nil
}
