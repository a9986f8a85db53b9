package overrides

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func (c *Common) keys() keys {
	return keys{
		"fields": fields(&c.Fields),
		"rules":  rules(&c.Rules),
		"signs":  signs(&c.Signs),
		"previews": func(n node) {
			c.Previews = map[string]string{}
			n.entries(func(preview string, n node) {
				var description string
				text(&description)(n)
				c.Previews[preview] = description
			})
		},
		"ruleSets": c.readRuleSets,
	}
}

// readRuleSets adds the sets of one file to those of the others.
func (c *Common) readRuleSets(n node) {
	if c.RuleSets == nil {
		c.RuleSets = map[string]*RuleSet{}
	}
	n.entries(func(setName string, n node) {
		if c.RuleSets[setName] != nil {
			n.fail("another file already has a rule set of this name")
		}
		set := &RuleSet{}
		n.require(n.object(set.keys()), "rules")
		c.RuleSets[setName] = set
	})
}

func (s *RuleSet) keys() keys {
	return keys{"let": bindings(&s.Let), "rules": rules(&s.Rules)}
}

func (k *Kind) keys() keys {
	return keys{
		"kind":        func(n node) { k.Source = n.Source; text(&k.Name)(n) },
		"typeName":    name(&k.TypeName),
		"description": text(&k.Description),
		"module":      mark(&k.Module),
		"holdsWorker": mark(&k.HoldsWorker),
		"workloads": func(n node) {
			k.Workloads = &Workloads{Source: n.Source}
			n.require(n.object(keys{"when": text(&k.Workloads.When), "reason": text(new(string))}), "when", "reason")
		},
		"omitToDelete": func(n node) {
			n.require(n.object(keys{"fields": texts(&k.OmitToDelete), "reason": text(new(string))}), "fields", "reason")
		},
		"ownNamespace": path(&k.OwnNamespace),
		"supplies":     supplies(&k.Supplies),
		"object":       object(&k.Object),
		"writeAccess":  text(&k.WriteAccess),
		"replacedBy":   text(&k.ReplacedBy),
		"fields":       fields(&k.Fields),
		"let":          bindings(&k.Let),
		"rules":        rules(&k.Rules),
		"outputs":      outputs(&k.Outputs),
	}
}

// mark reads a key whose presence is what counts. Its value only gives the reason.
func mark(target *bool) func(node) {
	return func(n node) {
		*target = true
		n.require(n.object(keys{"reason": text(new(string))}), "reason")
	}
}

func supplies(target *[]*Supply) func(node) {
	return func(n node) {
		n.entries(func(key string, n node) {
			supply := &Supply{Source: n.Source, Key: key}
			n.require(n.object(keys{"value": jsonText(&supply.Value), "reason": text(new(string))}), "value", "reason")
			*target = append(*target, supply)
		})
	}
}

func (f *Field) keys() keys {
	return keys{
		"description":  text(&f.Description),
		"allowed":      text(&f.Allowed),
		"warnOnRemove": f.readRemoval,
		"quote": func(n node) {
			if pattern := n.regularExpression(); pattern != nil {
				f.Quote = pattern.String()
			}
		},
		"replacedBy": text(&f.ReplacedBy),
		"reason":     text(&f.Reason),
		"rename":     name(&f.Rename),
		"fill":       jsonText(&f.Fill),
		"omit":       flag(&f.Omit),
		"threeState": flag(&f.ThreeState),
		"json":       flag(&f.JSON),
		"marker":     flag(&f.Marker),
		"replace":    flag(&f.Replace),
		"sensitive":  flag(&f.Sensitive),
	}
}

// readRemoval takes the warning's text alone, or with a title.
func (f *Field) readRemoval(n node) {
	if n.yaml.Kind != yaml.MappingNode {
		text(&f.WarnOnRemove)(n)
		return
	}
	n.require(n.object(keys{"title": title(&f.RemovalTitle), "text": text(&f.WarnOnRemove)}), "title", "text")
}

// proseKeys are the keys of a field that need no reason.
var proseKeys = []string{"description", "allowed", "warnOnRemove", "replacedBy", "reason"}

func fields(target *[]*Field) func(node) {
	return func(n node) {
		lines := map[string]int{}
		n.entries(func(key string, n node) {
			field := readField(n)
			written, shape := cutShape(key)
			parsed, ok := n.parsePath(written)
			if !ok {
				return
			}
			field.Path, field.Shape = parsed, shape
			if first, seen := lines[field.Place()]; seen {
				n.fail("duplicate path; the first is on line %d", first)
			} else if len(parsed) == 0 {
				n.fail("the whole spec is no field")
			} else {
				lines[field.Place()] = n.Line
				*target = append(*target, field)
			}
		})
	}
}

func readField(n node) *Field {
	field := &Field{Source: n.Source}
	if n.yaml.Kind == yaml.ScalarNode {
		text(&field.Description)(n)
		return field
	}
	present := n.object(field.keys())
	for _, key := range present {
		if !slices.Contains(proseKeys, key) && !slices.Contains(present, "reason") {
			n.fail("%s changes behaviour, so it needs a reason", key)
		}
		if On(field.Omit) && !slices.Contains([]string{"omit", "description", "reason"}, key) {
			n.fail("omit contradicts %s: an omitted field has no attribute", key)
		}
	}
	return field
}

// On reports whether a flag is set and true.
func On(flag *bool) bool {
	return flag != nil && *flag
}

func bindingKeys(b *kind.Binding) keys {
	return keys{"name": text(&b.Name), "value": text(&b.Value)}
}

func bindings(target *[]kind.Binding) func(node) {
	return list(func(n node) {
		var binding kind.Binding
		n.require(n.object(bindingKeys(&binding)), "name", "value")
		if slices.ContainsFunc(*target, func(b kind.Binding) bool { return b.Name == binding.Name }) {
			n.fail("%q is bound twice", binding.Name)
		}
		*target = append(*target, binding)
	})
}

var triggers = map[string]kind.Trigger{"write": kind.OnWrite, "update": kind.OnUpdate, "destroy": kind.OnDestroy, "create": kind.OnCreate}

func (r *Rule) keys() keys {
	return keys{
		"id": text(&r.ID),
		"on": func(n node) {
			var word string
			oneOf(&word, slices.Sorted(maps.Keys(triggers))...)(n)
			r.Trigger = triggers[word]
		},
		"each":       r.readEach,
		"quantities": func(n node) { r.Quantities = n.regularExpression() },
		"title":      title(&r.Title),
		"refuse":     boolean(&r.Refuse),
		"guardsData": boolean(&r.GuardsData),
		"notInPlace": text(&r.NotInPlace),
		"nulls":      boolean(&r.Nulls),
		"when":       text(&r.When),
		"refusedBy":  text(&r.RefusedBy),
		"let":        bindings(&r.Let),
		"require":    text(&r.Require),
		"at":         path(&r.At),
		"subject":    oneOf(&r.Subject, "name", "namespace"),
		"message":    text(&r.Message),
		"detail":     text(&r.Detail),
		"warn":       boolean(&r.Warn),
		"since":      text(&r.Since),
		"until":      text(&r.Until),
		"except":     texts(&r.Except),
		"guards":     digests(&r.Guards),
		"use":        text(&r.Use),
	}
}

// readEach takes one pattern, or a list of them.
func (r *Rule) readEach(n node) {
	if n.yaml.Kind != yaml.SequenceNode {
		path(&r.Each)(n)
		return
	}
	var patterns []spec.Path
	list(func(n node) {
		patterns = append(patterns, nil)
		path(&patterns[len(patterns)-1])(n)
	})(n)
	if len(patterns) == 0 {
		n.fail("must not be empty")
		return
	}
	r.Each, r.Also = patterns[0], patterns[1:]
}

// useKeys are the keys of a rule that stands for a rule set.
var useKeys = []string{"use", "each", "on", "quantities", "when", "let", "since", "until", "except", "guards", "refuse", "notInPlace"}

func rules(target *[]*Rule) func(node) {
	return list(func(n node) {
		rule := &Rule{Source: n.Source}
		present := n.object(rule.keys())
		*target = append(*target, rule)
		if slices.Contains(present, "each") && slices.Contains(present, "quantities") {
			n.fail("each contradicts quantities: both choose the values")
		}
		if slices.Contains(present, "use") {
			for _, key := range present {
				if !slices.Contains(useKeys, key) {
					n.fail("use contradicts %s: only %s go with it", key, strings.Join(useKeys[1:], ", "))
				}
			}
			return
		}
		n.require(present, "id", "require", "message")
		if rule.When != "" {
			n.fail("when goes with use: put a rule's own condition into require")
		}
		if slices.Contains(present, "at") && slices.Contains(present, "subject") {
			n.fail("at contradicts subject: a rule blames one attribute")
		}
		refuses := rule.Refuse || rule.GuardsData
		if refuses && rule.Warn {
			n.fail("warn contradicts refuse and guardsData: they make the rule an error")
		}
		if !refuses && (rule.Trigger == kind.OnUpdate || rule.Trigger == kind.OnDestroy) {
			if slices.Contains(present, "warn") && !rule.Warn {
				n.fail("warn: false contradicts on: update and destroy rules warn unless they have refuse: true")
			}
			rule.Warn = true
		}
	})
}

func (o *Output) keys() keys {
	return keys{
		"description": text(&o.Description),
		"type":        text(&o.Type),
		"sensitive":   boolean(&o.Sensitive),
		"when":        text(&o.When),
		"each":        path(&o.Each),
		"value":       text(&o.Value),
		"cure":        text(&o.Cure),
		"optional":    boolean(&o.Optional),
		"awaited":     text(&o.Awaited),
		"echoes":      path(&o.Echoes),
		"always":      texts(&o.Always),
		"changesWhen": text(&o.ChangesWhen),
		"stable":      boolean(&o.Stable),
		"echoesWhen":  text(&o.EchoesWhen),
		"changesWith": list(func(n node) {
			var changed spec.Path
			if path(&changed)(n); slices.Contains(changed, spec.Wildcard) {
				n.fail("takes no wildcard: name the map or list")
			}
			o.ChangesWith = append(o.ChangesWith, changed)
		}),
	}
}

func outputs(target *[]*Output) func(node) {
	return func(n node) {
		n.entries(func(key string, n node) {
			output := &Output{Source: n.Source, Output: kind.Output{Name: key}}
			n.checkName(key)
			n.require(n.object(output.keys()), "description", "type", "value")
			if slices.Contains(output.Each, spec.Wildcard) {
				n.fail("each takes no wildcard: name the map")
			}
			if len(output.Echoes) > 0 && !output.Sensitive {
				n.fail("an output that echoes a secret must be sensitive")
			}
			if len(output.Always) > 0 && len(output.Each) == 0 {
				n.fail("always needs each: it adds keys to those of a map")
			}
			if output.ChangesWhen != "" && len(output.ChangesWith) == 0 {
				n.fail("changesWhen needs changesWith: name the fields whose change it judges")
			}
			if output.EchoesWhen != "" && len(output.Echoes) == 0 {
				n.fail("echoesWhen needs echoes: name the secret that the output repeats")
			}
			*target = append(*target, output)
		})
	}
}
