package overrides

import (
	"reflect"
	"regexp"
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
	Filled                                []kind.Default
}

func object(target **Object) func(node) {
	return func(n node) {
		*target = &Object{Source: n.Source}
		n.object((*target).keys())
		described := (*target).Described
		if described.Done == "" && described.Failed != "" {
			n.fail("failed needs done: without it nothing waits")
		}
		if !described.OneShot && !reflect.ValueOf(described.Job).IsZero() {
			n.fail("job needs oneShot")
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
		"job":           job(&d.Job),
		"timeoutWarns":  neverReruns(&d.Job),
		"sends":         filled(&d.Sends),
		"annotations":   annotationFormats(&d.AnnotationFormats),
	}
}

func paths(target *[]spec.Path) func(node) {
	return list(func(n node) {
		var pattern spec.Path
		path(&pattern)(n)
		*target = append(*target, pattern)
	})
}

func filled(target *[]kind.Default) func(node) {
	return func(n node) {
		n.entries(func(key string, n node) {
			var entry kind.Default
			entry.Path, _ = n.parsePath(key)
			jsonText(&entry.Value)(n)
			*target = append(*target, entry)
		})
	}
}

func job(target *kind.Job) func(node) {
	return func(n node) {
		n.object(keys{
			"rerunWhen": text(&target.RerunWhen), "copiesSecrets": text(&target.CopiesSecrets),
			"namePrefix": text(&target.NamePrefix), "skipReason": text(&target.SkipReason),
			"needs": list(func(n node) {
				var id string
				text(&id)(n)
				target.Needs = append(target.Needs, id)
			}),
			"notes": func(n node) {
				n.entries(func(key string, n node) {
					note := kind.Binding{Name: key}
					text(&note.Value)(n)
					target.Notes = append(target.Notes, note)
				})
			},
		})
	}
}

// neverReruns reads the older key for a job that must not run twice.
func neverReruns(target *kind.Job) func(node) {
	return func(n node) {
		var never bool
		if boolean(&never)(n); never && target.RerunWhen == "" {
			target.RerunWhen = "false"
		}
	}
}

func annotationFormats(target *[]kind.AnnotationFormat) func(node) {
	return func(n node) {
		n.entries(func(key string, n node) {
			format := kind.AnnotationFormat{Key: key}
			n.require(n.object(keys{"pattern": text(&format.Pattern), "message": text(&format.Message)}), "pattern", "message")
			if _, err := regexp.Compile(format.Pattern); err != nil {
				n.fail("pattern is no regular expression: %v", err)
			}
			*target = append(*target, format)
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
