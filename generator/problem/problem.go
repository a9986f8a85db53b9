// Package problem collects errors in the generator's input, so that one run
// reports them all, each with its file and place.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Problem is one thing that is wrong with an input. Only Message is required.
type Problem struct {
	File string
	// Line and Column count from 1.
	Line, Column int
	// Place is a field's path, a rule's id, or whatever else locates the problem.
	Place   string
	Message string
}

// Error prints "file:line:column: place: message", without the parts that are unset.
func (p Problem) Error() string {
	position := p.File
	if p.Line > 0 {
		position += ":" + strconv.Itoa(p.Line)
		if p.Column > 0 {
			position += ":" + strconv.Itoa(p.Column)
		}
	}
	parts := []string{strings.TrimPrefix(position, ":"), p.Place, p.Message}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ": ")
}

// List is any number of problems. Return it through [List.Err].
type List []Problem

// Add appends problems.
func (l *List) Add(problems ...Problem) {
	*l = append(*l, problems...)
}

// Addf appends a problem with a formatted message.
func (l *List) Addf(file string, line int, place, format string, args ...any) {
	l.Add(Problem{File: file, Line: line, Place: place, Message: fmt.Sprintf(format, args...)})
}

// Merge appends the problems in err, which may be nil or any error. Those that
// name no file get file.
func (l *List) Merge(file string, err error) {
	var list List
	var one Problem
	switch {
	case err == nil:
	case errors.As(err, &list):
	case errors.As(err, &one):
		list = List{one}
	default:
		list = List{{Message: err.Error()}}
	}
	for _, p := range list {
		p.File = cmp.Or(p.File, file)
		l.Add(p)
	}
}

// Err returns the problems in order of file and line, without repeats, or nil
// if there are none.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	sorted := slices.Clone(l)
	slices.SortFunc(sorted, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Error(), b.Error()))
	})
	return slices.Compact(sorted)
}

// Error prints one problem a line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}
