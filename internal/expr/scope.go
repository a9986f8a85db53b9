package expr

import (
	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
)

// binding is a `let`, linked to the ones that it can see. Rules that begin
// with the same bindings share them, and so share their values.
type binding struct {
	kind.Binding
	previous *binding
}

// target is one value that rules run on, with the bindings computed for it so far.
type target struct {
	path      spec.Path
	self, key spec.Value
	values    map[*binding]ref.Val
}

// scope resolves the names in an expression. An output has an input alone.
type scope struct {
	in     *Input
	target *target
	last   *binding
}

func (scope) Parent() cel.Activation { return nil }

func (s scope) ResolveName(name string) (any, bool) {
	for let := s.last; let != nil; let = let.previous {
		if let.Name == name {
			return s.bound(let), true
		}
	}
	switch {
	case s.target != nil && name == "self":
		return toCEL(s.target.self), true
	case s.target != nil && name == "key":
		return toCEL(s.target.key), true
	case s.target != nil && name == "oldSelf":
		if old, ok := s.target.path.Get(s.in.Old); ok {
			return toCEL(old), true
		}
		return toCEL(s.target.self), true
	}
	return s.in.variable(name)
}

func (s scope) bound(let *binding) ref.Val {
	value, ok := s.target.values[let]
	if !ok {
		value = evaluate(let.Value, scope{s.in, s.target, let.previous})
		s.target.values[let] = value
	}
	return value
}
