package expr

import (
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// binding is a `let`, with the earlier ones that it may use.
type binding struct {
	kind.Binding
	uses []*binding
	// readsTarget is set where its value may differ between the values that a rule runs on.
	readsTarget bool
}

var targetVariable = regexp.MustCompile(`\b(self|key|oldSelf|writtenSelf)\b`)

// link returns the bindings of one rule. Rules share, through pool, each binding
// that has the same source and dependencies, so that it is evaluated only once.
func link(lets []kind.Binding, pool map[kind.Binding][]*binding) []*binding {
	var linked []*binding
	for _, let := range lets {
		uses := slices.DeleteFunc(slices.Clone(linked), func(earlier *binding) bool {
			return !strings.Contains(let.Value, earlier.Name)
		})
		index := slices.IndexFunc(pool[let], func(known *binding) bool { return slices.Equal(known.uses, uses) })
		if index < 0 {
			index = len(pool[let])
			readsTarget := targetVariable.MatchString(let.Value) || slices.ContainsFunc(uses, func(used *binding) bool { return used.readsTarget })
			pool[let] = append(pool[let], &binding{let, uses, readsTarget})
		}
		linked = append(linked, pool[let][index])
	}
	return linked
}

// target is one value that rules run on, with the bindings that read it, as far as they are computed.
type target struct {
	path      spec.Path
	self, key spec.Value
	values    map[*binding]ref.Val
}

// within returns the value at the same path in another spec, or self if it has none.
func (t *target) within(other spec.Object) spec.Value {
	if value, ok := t.path.Get(other); ok {
		return value
	}
	return t.self
}

// scope resolves the names in an expression. An output has no bindings.
type scope struct {
	in     *Input
	target *target
	lets   []*binding
}

func (scope) Parent() cel.Activation { return nil }

func (s scope) ResolveName(name string) (any, bool) {
	for _, let := range s.lets {
		if let.Name == name {
			return s.bound(let), true
		}
	}
	if s.target != nil {
		switch name {
		case "self":
			return toCEL(s.target.self), true
		case "key":
			return toCEL(s.target.key), true
		case "oldSelf":
			return toCEL(s.target.within(s.in.Old)), true
		case "writtenSelf":
			return toCEL(s.target.within(s.in.Written)), true
		}
	}
	return s.in.variable(name)
}

func (s scope) bound(let *binding) ref.Val {
	values := s.in.bound
	if let.readsTarget {
		values = s.target.values
	}
	value, ok := values[let]
	if !ok {
		value = evaluate(let.Value, scope{s.in, s.target, let.uses})
		values[let] = value
	}
	return value
}
