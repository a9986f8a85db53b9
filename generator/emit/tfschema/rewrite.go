package tfschema

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"maps"
	"slices"
	"strings"
)

const framework = "github.com/hashicorp/terraform-plugin-framework"

// rewrite turns one of the tool's files into imports and a schema function.
func (r Role) rewrite(raw []byte) ([]byte, error) {
	// The schema function comes first, and the rest is twenty times as long.
	const endOfFunction = "\n}\n"
	head, _, _ := bytes.Cut(raw, []byte(endOfFunction))
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, r.File, string(head)+endOfFunction, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	function, ok := file.Decls[len(file.Decls)-1].(*ast.FuncDecl)
	if !ok {
		return nil, errors.New("the tool printed no schema function")
	}
	function.Name.Name = r.Function
	function.Type.Params.List[0].Names[0].Name = "_"
	ast.Inspect(function, func(node ast.Node) bool {
		if literal, ok := node.(*ast.CompositeLit); ok {
			literal.Elts = slices.DeleteFunc(literal.Elts, isUnwanted)
			for _, element := range literal.Elts {
				restoreName(element)
			}
		}
		return true
	})

	var source, body bytes.Buffer
	if err := printer.Fprint(&body, positions, function); err != nil {
		return nil, err
	}
	source.WriteString("import (\n\"context\"\n\n")
	for _, path := range r.imports(function) {
		fmt.Fprintf(&source, "%q\n", path)
	}
	fmt.Fprintf(&source, ")\n\n// %s returns the attributes that come from the chart, and the outputs.\n", r.Function)
	// What was removed leaves empty lines. No string spans lines.
	for line := range bytes.Lines(body.Bytes()) {
		if len(bytes.TrimSpace(line)) > 0 {
			source.Write(line)
		}
	}
	return source.Bytes(), nil
}

// isUnwanted picks out the placeholder, the tool's own custom types, and the
// plain copy of each Markdown description.
func isUnwanted(element ast.Expr) bool {
	pair, ok := element.(*ast.KeyValueExpr)
	if !ok {
		return false
	}
	switch key := pair.Key.(type) {
	case *ast.BasicLit:
		return key.Value == `"`+placeholder+`"`
	case *ast.Ident:
		if value, ok := pair.Value.(*ast.CompositeLit); ok && key.Name == "CustomType" {
			_, local := value.Type.(*ast.Ident)
			return local
		}
		return key.Name == "Description"
	}
	return false
}

// restoreName takes the prefix off an attribute's name, and sets the flag that it stood for.
func restoreName(element ast.Expr) {
	pair, ok := element.(*ast.KeyValueExpr)
	if !ok {
		return
	}
	key, ok := pair.Key.(*ast.BasicLit)
	if !ok {
		return
	}
	name, writeOnly := strings.CutPrefix(key.Value, `"`+writeOnlyPrefix)
	if !writeOnly {
		name = strings.TrimPrefix(key.Value, `"`+plainPrefix)
	}
	key.Value = `"` + name
	if attribute, ok := pair.Value.(*ast.CompositeLit); ok && writeOnly {
		// The flag takes the line of the Description, which is about to go.
		for _, member := range attribute.Elts {
			if member, ok := member.(*ast.KeyValueExpr); ok && isUnwanted(member) {
				member.Key = &ast.Ident{NamePos: member.Pos(), Name: "WriteOnly"}
				member.Value = &ast.Ident{NamePos: member.Value.Pos(), Name: "true"}
			}
		}
	}
}

// imports lists the framework's packages that the function uses.
func (r Role) imports(function *ast.FuncDecl) []string {
	paths := map[string]string{
		"schema":    r.schemaPackage,
		"attr":      framework + "/attr",
		"types":     framework + "/types",
		"jsontypes": framework + "-jsontypes/jsontypes",
	}
	used := map[string]bool{}
	ast.Inspect(function.Body, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && paths[name.Name] != "" {
			used[paths[name.Name]] = true
		}
		return true
	})
	return slices.Sorted(maps.Keys(used))
}
