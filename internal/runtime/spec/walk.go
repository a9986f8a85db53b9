package spec

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Node is a value in a spec. Its Field is nil where no attribute holds it.
type Node struct {
	Path  Path
	Field *Field
	Value Value
}

// Walk yields every value below root, parents first and keys in order. It does
// not look inside a JSON attribute.
func (f *Field) Walk(root Value) iter.Seq[Node] {
	return func(yield func(Node) bool) { walk(f, nil, root, yield) }
}

func walk(f *Field, path Path, value Value, yield func(Node) bool) bool {
	visit := func(step string, child Value) bool {
		node := Node{path.Child(step), f.Child(step, child), child}
		return yield(node) && walk(node.Field, node.Path, child, yield)
	}
	if block, ok := f.block(value); ok {
		for _, key := range sortedKeys(block) {
			if !visit(key, block[key]) {
				return false
			}
		}
	}
	if items, ok := f.items(value); ok {
		for index, item := range items {
			if !visit(strconv.Itoa(index), item) {
				return false
			}
		}
	}
	return true
}

// block returns value as an object whose keys are paths of their own.
func (f *Field) block(value Value) (Object, bool) {
	object, ok := value.(Object)
	return object, ok && (f == nil || f.Type != TypeJSON)
}

// items returns value as a list whose items have a field.
func (f *Field) items(value Value) (List, bool) {
	list, ok := value.(List)
	return list, ok && f != nil && f.Type == TypeList
}

// Trace returns the field of each step of path, as far as attributes reach.
// The value in root, where there is one, picks among a retyped key's shapes.
func (f *Field) Trace(path Path, root Value) []*Field {
	var fields []*Field
	for depth, step := range path {
		value, _ := path[:depth+1].Get(root)
		child := f.Child(step, value)
		if child == nil {
			child = f.Child(step, Unknown{})
		}
		if f = child; f == nil {
			break
		}
		fields = append(fields, f)
	}
	return fields
}

var plainKey = regexp.MustCompile(`^[\w-]+$`)

// Label spells a path as a configuration does: node_groups.md0.roles[0].
func (f *Field) Label(path Path, root Value) string {
	fields := append([]*Field{f}, f.Trace(path, root)...)
	var label strings.Builder
	for depth, step := range path {
		if depth+1 < len(fields) && fields[depth+1].Name != "" {
			step = fields[depth+1].Name
		}
		switch {
		case depth < len(fields) && fields[depth].Type == TypeList:
			label.WriteString("[" + step + "]")
		case plainKey.MatchString(step):
			label.WriteString("." + step)
		default:
			label.WriteString("[" + strconv.Quote(step) + "]")
		}
	}
	return strings.TrimPrefix(label.String(), ".")
}

// Immutables returns the fields that cannot change in place, without values: those that the
// provider knows of, and those that a cluster's schema marks. The schema may be nil.
func (f *Field) Immutables(s *Schema) []Node {
	var nodes []Node
	for _, child := range withUnknownProperties(f, s) {
		property := s.Child(child.Key)
		if child.Replace || property != nil && property.Immutable && !child.InPlace {
			nodes = append(nodes, Node{Path: Path{child.Key}, Field: child})
			continue
		}
		for _, node := range child.Immutables(property) {
			node.Path = append(Path{child.Key}, node.Path...)
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// withUnknownProperties returns an object's fields, and a JSON field for each property that only the schema has.
func withUnknownProperties(f *Field, s *Schema) []*Field {
	if s == nil {
		return f.Fields
	}
	var unknown []*Field
	for key := range s.Properties {
		if !slices.ContainsFunc(f.Fields, func(child *Field) bool { return child.Key == key }) {
			unknown = append(unknown, &Field{Key: key})
		}
	}
	if unknown == nil {
		return f.Fields
	}
	slices.SortFunc(unknown, func(a, b *Field) int { return strings.Compare(a.Key, b.Key) })
	return slices.Concat(f.Fields, unknown)
}
