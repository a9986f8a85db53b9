package overrides

import (
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// ObjectsFolder is the folder inside the overrides that holds the files of ordinary kinds.
const ObjectsFolder = "objects"

// Object is what a file says under `object`, about a kind that is no application.
type Object struct {
	Source
	// Described has the members that are taken over as they were written.
	Described kind.Object
	// EmptyIsUnset says that "" and [] mean the same as an absent key, wherever they stand.
	EmptyIsUnset bool
	// These are patterns.
	AnyCase, Required, Flatten, WriteOnly []spec.Path
	Filled                                []Filled
}

// Filled is a value (JSON text) that means the same as leaving out its key.
type Filled struct {
	Path  spec.Path
	Value string
}

func object(target **Object) func(node) {
	return func(n node) {
		*target = &Object{Source: n.Source}
		n.object((*target).keys())
		if described := (*target).Described; described.Done == "" && (described.Failed != "" || described.TimeoutWarns) {
			n.fail("failed and timeoutWarns need done: without it nothing waits")
		}
	}
}

func (o *Object) keys() keys {
	d := &o.Described
	return keys{
		"readOnly":      boolean(&d.ReadOnly),
		"adopted":       boolean(&d.Adopted),
		"listing":       listing(&d.Listing),
		"jsonSpec":      boolean(&d.JSONSpec),
		"required":      paths(&o.Required),
		"flatten":       paths(&o.Flatten),
		"writeOnly":     paths(&o.WriteOnly),
		"base64":        paths(&d.Base64),
		"ownsPaths":     paths(&d.OwnsPaths),
		"emptyIsUnset":  boolean(&o.EmptyIsUnset),
		"anyCase":       paths(&o.AnyCase),
		"filled":        filled(&o.Filled),
		"noDryRun":      boolean(&d.NoDryRun),
		"keepsMetadata": boolean(&d.KeepsMetadata),
		"replaceWhen":   text(&d.ReplaceWhen),
		"done":          text(&d.Done),
		"failed":        text(&d.Failed),
		"progress":      text(&d.Progress),
		"waitTimeout":   duration(&d.WaitTimeout),
		"noWait":        boolean(&d.NoWait),
		"oneShot":       boolean(&d.OneShot),
		"timeoutWarns":  boolean(&d.TimeoutWarns),
	}
}

func paths(target *[]spec.Path) func(node) {
	return list(func(n node) {
		var pattern spec.Path
		path(&pattern)(n)
		*target = append(*target, pattern)
	})
}

func filled(target *[]Filled) func(node) {
	return func(n node) {
		n.entries(func(key string, n node) {
			var entry Filled
			entry.Path, _ = n.parsePath(key)
			jsonText(&entry.Value)(n)
			*target = append(*target, entry)
		})
	}
}

func duration(target *string) func(node) {
	return func(n node) {
		text(target)(n)
		if length, err := time.ParseDuration(*target); *target != "" && (err != nil || length <= 0) {
			n.fail("must be a duration, such as 50m")
		}
	}
}

func listing(target **kind.Listing) func(node) {
	return func(n node) {
		l := &kind.Listing{}
		*target = l
		n.require(n.object(keys{
			"typeName": name(&l.TypeName), "description": text(&l.Description), "newest": text(&l.Newest),
			"filters": func(n node) {
				n.entries(func(key string, n node) {
					filter := kind.Filter{Name: key}
					n.checkName(key)
					n.require(n.object(keys{"description": text(&filter.Description), "value": text(&filter.Value)}), "description", "value")
					l.Filters = append(l.Filters, filter)
				})
			},
		}), "typeName", "description", "newest")
	}
}
