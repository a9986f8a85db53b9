package changes

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

// decisions are the tasks that harm users if a bump is merged without them, the worst first.
var decisions = []string{
	"now-replaces", "output-source-gone", "guard-to-review", "rule-without-guard", "kind-gone", "secret-in-preview", "looks-secret", "looks-moved",
}

// urgency orders the tasks: decisions, and then all others alike.
func urgency(task Task) int {
	if rank := slices.Index(decisions, task.Rule); rank >= 0 {
		return rank
	}
	return len(decisions)
}

// Option gives a comparison more to go on.
type Option func(*comparison)

// WithExamples has the report say which new kinds have no example in that folder.
func WithExamples(examples fs.FS) Option {
	return func(c *comparison) { c.examples = examples }
}

// decideReplacement asks about a field that has become immutable: a plan that changes it now deletes the object.
func (c *comparison) decideReplacement(f field) {
	if !c.said.hides(f) && !c.said.of(f, func(e *overrides.Field) bool { return e.Replace != nil }) {
		c.found = append(c.found, Task{
			Rule: "now-replaces", Kind: f.kind, Path: f.place,
			Advice: "On this release a change of it replaces the object, with its data. Confirm or prevent that with `replace`.",
		})
	}
}

// decideSecrecy asks about a field that a preview has newly marked as a secret.
func (c *comparison) decideSecrecy(f field) {
	if ledger.IsPreview(c.to.Name) && !c.said.hides(f) && !c.said.of(f, func(e *overrides.Field) bool { return e.Sensitive != nil }) {
		c.found = append(c.found, Task{
			Rule: "secret-in-preview", Kind: f.kind, Path: f.place,
			Advice: "A preview marks it as a secret. That hides no field that a final release has: to hide it now, set `sensitive`.",
		})
	}
}

func (c *comparison) decideRemoval(kind string) {
	if !c.said.withholds(kind) && c.said.file(kind).ReplacedBy == "" {
		c.found = append(c.found, Task{Rule: "kind-gone", Kind: kind, Advice: "The kind is gone. Tell users what to do with `replacedBy`."})
	}
}

// noteWhatItLacks lists what people have yet to write for a new application kind.
func (c *comparison) noteWhatItLacks(kind string) {
	if isOrdinary(kind) {
		return
	}
	file := c.said.file(kind)
	var lacks []string
	if len(file.Outputs) == 0 {
		lacks = append(lacks, "outputs")
	}
	if len(file.Rules) == 0 && !slices.ContainsFunc(file.Fields, func(f *overrides.Field) bool { return f.WarnOnRemove != "" }) {
		lacks = append(lacks, "rules or warnings about data")
	}
	if c.examples != nil {
		folder := path.Join("resources", "cozystack_"+cmp.Or(file.TypeName, naming.TypeName(kind)))
		if _, err := fs.Stat(c.examples, folder); err != nil {
			lacks = append(lacks, "example in `examples/"+folder+"`")
		}
	}
	if lacks != nil {
		c.found = append(c.found, Task{Rule: "kind-incomplete", Kind: kind, Advice: "The new kind has no " + strings.Join(lacks, ", no ") + "."})
	}
}
