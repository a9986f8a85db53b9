package guard

// root is the variable that holds a body's argument.
const root = "$"

// scope is what holds at one place in a body, as digests.
type scope struct {
	// when covers the conditions under which the place runs.
	when, dot string
	variables *variables
}

// variables are those that one block declares.
type variables struct {
	outer  *variables
	values map[string]string
}

func newScope() scope {
	return scope{dot: root, variables: &variables{values: map[string]string{root: root}}}
}

// block returns a scope whose declarations end with it.
func (s scope) block() scope {
	s.variables = &variables{outer: s.variables, values: map[string]string{}}
	return s
}

// given adds a condition.
func (s scope) given(keyword, value string) scope {
	s.when = sum(s.when, keyword, value)
	return s
}

func (s scope) declare(name, value string) { s.variables.values[name] = value }

// change keeps the old value in the digest, as it stays where the change does not run.
func (s scope) change(name, value string) {
	values := s.holderOf(name)
	values[name] = sum(values[name], s.when, value)
}

func (s scope) lookUp(name string) string { return s.holderOf(name)[name] }

func (s scope) holderOf(name string) map[string]string {
	holder := s.variables
	for ; holder.outer != nil; holder = holder.outer {
		if _, declared := holder.values[name]; declared {
			break
		}
	}
	return holder.values
}
