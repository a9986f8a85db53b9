package guard

import (
	"slices"
	"strings"
	"text/template/parse"
)

// walker reads one body as if it ran, with a digest in place of each value.
type walker struct {
	chart    *chart
	calls    []call
	includes []*body
	// output is a digest of what the body prints.
	output string
}

// call is a guard as it stands in a body.
type call struct {
	when, message string
	at            parse.Pos
}

func (w *walker) list(list *parse.ListNode, s scope) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			w.print(strings.Join(strings.Fields(string(node.Text)), " "), s)
		case *parse.ActionNode:
			if value := w.pipeline(node.Pipe, s); len(node.Pipe.Decl) == 0 {
				w.print(value, s)
			}
		case *parse.TemplateNode:
			w.print(sum(w.include(node.Name), w.value(node.Pipe, s)), s)
		case *parse.BreakNode, *parse.ContinueNode:
			w.print(node.String(), s)
		case *parse.IfNode:
			w.branch("if", &node.BranchNode, s)
		case *parse.WithNode:
			w.branch("with", &node.BranchNode, s)
		case *parse.RangeNode:
			w.branch("range", &node.BranchNode, s)
		}
	}
}

func (w *walker) print(value string, s scope) {
	if value != "" {
		w.output = sum(w.output, s.when, value)
	}
}

func (w *walker) branch(keyword string, node *parse.BranchNode, outer scope) {
	s := outer.block()
	value := w.pipeline(node.Pipe, s)
	taken := s.block().given(keyword, value)
	switch keyword {
	case "with":
		taken.dot = value
	case "range":
		taken.dot = sum("element", value)
		// The last variable is the element, and one before it the key.
		for i, variable := range slices.Backward(node.Pipe.Decl) {
			if taken.declare(variable.Ident[0], taken.dot); i < len(node.Pipe.Decl)-1 {
				taken.declare(variable.Ident[0], sum("key", value))
			}
		}
	}
	w.list(node.List, taken)
	w.list(node.ElseList, s.block().given("else", value))
}

func (w *walker) pipeline(pipe *parse.PipeNode, s scope) string {
	var piped []string
	for i := range pipe.Cmds {
		piped = []string{w.command(pipe.Cmds[:i+1], piped, s)}
	}
	value := strings.Join(piped, "")
	for _, variable := range pipe.Decl {
		if pipe.IsAssign {
			s.change(variable.Ident[0], value)
		} else {
			s.declare(variable.Ident[0], value)
		}
	}
	return value
}

// mutators are the functions that change the dictionary in their first argument.
var mutators = []string{"set", "unset", "merge", "mergeOverwrite", "mustMerge", "mustMergeOverwrite"}

// command gives the value of the last of commands. Piped is that of the one before, if any.
func (w *walker) command(commands []*parse.CommandNode, piped []string, s scope) string {
	command := commands[len(commands)-1]
	name, operands := "", command.Args
	if function, isCall := command.Args[0].(*parse.IdentifierNode); isCall {
		name, operands = function.Ident, operands[1:]
	}
	var values []string
	for _, operand := range operands {
		values = append(values, w.value(operand, s))
		if name == "and" || name == "or" {
			// These run an operand only if the ones before it leave the answer open.
			s = s.given(name, values[len(values)-1])
		}
	}
	values = append(values, piped...)

	switch {
	case name == "" && len(values) == 1:
		return values[0]
	case name == "fail":
		w.calls = append(w.calls, call{sum(name, s.when), message(commands), command.Pos})
		return name
	case name == "required" && len(values) == 2:
		w.calls = append(w.calls, call{sum(name, s.when, values[1]), message(commands), command.Pos})
		return values[1]
	case name == "include" && len(operands) > 0:
		if included, isConstant := operands[0].(*parse.StringNode); isConstant {
			values[0] = w.include(included.Text)
		}
	case slices.Contains(mutators, name) && len(operands) > 0:
		if variable, isVariable := operands[0].(*parse.VariableNode); isVariable && variable.Ident[0] != root {
			s.change(variable.Ident[0], sum(name, sum(values...)))
		}
	}
	return sum(name, sum(values...))
}

// message returns the source of a guard's first argument, which may be piped in.
func message(commands []*parse.CommandNode) string {
	last := len(commands) - 1
	if arguments := commands[last].Args; len(arguments) > 1 {
		return arguments[1].String()
	}
	return commands[max(last-1, 0)].String()
}

func (w *walker) value(node parse.Node, s scope) string {
	switch node := node.(type) {
	case *parse.PipeNode:
		if node == nil {
			return ""
		}
		return w.pipeline(node, s)
	case *parse.DotNode:
		return s.dot
	case *parse.FieldNode:
		return member(s.dot, node.Ident)
	case *parse.VariableNode:
		return member(s.lookUp(node.Ident[0]), node.Ident[1:])
	case *parse.ChainNode:
		return member(w.value(node.Node, s), node.Field)
	case *parse.StringNode:
		return sum("text", node.Text)
	}
	return node.String()
}

func member(value string, keys []string) string {
	for _, key := range keys {
		value = sum("member", value, key)
	}
	return value
}

// include returns a digest of what a named template prints.
func (w *walker) include(name string) string {
	included := w.chart.named[name]
	if included == nil {
		return name
	}
	w.includes = append(w.includes, included)
	return w.chart.walk(included).output
}
