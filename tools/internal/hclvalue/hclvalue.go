// Package hclvalue writes the values of a spec as HCL, under their attribute names.
package hclvalue

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Member is an attribute or a map's entry.
type Member struct {
	Name  string
	Value hclwrite.Tokens
}

// IsLong reports whether the value takes several lines.
func (m Member) IsLong() bool { return isLong(m.Value) }

func isLong(value hclwrite.Tokens) bool {
	return slices.ContainsFunc(value, func(token *hclwrite.Token) bool { return token.Type == hclsyntax.TokenNewline })
}

// Members writes an object's values. A nil field is JSON, and keeps its keys.
// Attributes of one line come first.
func Members(field *spec.Field, object spec.Object) []Member {
	var short, long []Member
	for _, key := range slices.Sorted(maps.Keys(object)) {
		child := field.Child(key, object[key])
		m := Member{key, expression(child, object[key])}
		if child != nil {
			m.Name = cmp.Or(child.Name, key)
		}
		if m.IsLong() && child != nil && child.Name != "" {
			long = append(long, m)
		} else {
			short = append(short, m)
		}
	}
	return append(short, long...)
}

func expression(field *spec.Field, value spec.Value) hclwrite.Tokens {
	if field != nil && field.Type == spec.TypeJSON {
		return JSON(value)
	}
	switch value := value.(type) {
	case spec.Object:
		var entries []hclwrite.ObjectAttrTokens
		for _, m := range Members(field, value) {
			entries = append(entries, hclwrite.ObjectAttrTokens{Name: key(m.Name), Value: m.Value})
		}
		return hclwrite.TokensForObject(entries)
	case spec.List:
		items := make([]hclwrite.Tokens, len(value))
		for i, item := range value {
			items[i] = expression(field.Child("", item), item)
		}
		return list(items)
	case string:
		return Text(value)
	case json.Number:
		return hclwrite.Tokens{{Type: hclsyntax.TokenNumberLit, Bytes: []byte(value)}}
	case bool:
		return hclwrite.TokensForValue(cty.BoolVal(value))
	}
	return hclwrite.TokensForIdentifier("null")
}

// list gives each item a line of its own if one of them has several.
func list(items []hclwrite.Tokens) hclwrite.Tokens {
	if !slices.ContainsFunc(items, isLong) {
		return hclwrite.TokensForTuple(items)
	}
	token := func(of hclsyntax.TokenType, text string) *hclwrite.Token {
		return &hclwrite.Token{Type: of, Bytes: []byte(text)}
	}
	tokens := hclwrite.Tokens{token(hclsyntax.TokenOBrack, "["), token(hclsyntax.TokenNewline, "\n")}
	for _, item := range items {
		tokens = append(append(tokens, item...), token(hclsyntax.TokenComma, ","), token(hclsyntax.TokenNewline, "\n"))
	}
	return append(tokens, token(hclsyntax.TokenCBrack, "]"))
}

var (
	bareKey = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	keyword = regexp.MustCompile(`^(for|null|true|false)$`)
)

func key(name string) hclwrite.Tokens {
	if bareKey.MatchString(name) && !keyword.MatchString(name) {
		return hclwrite.TokensForIdentifier(name)
	}
	return Text(name)
}

// Text writes a string literal, in which nothing is interpolated.
func Text(value string) hclwrite.Tokens { return hclwrite.TokensForValue(cty.StringVal(value)) }

// JSON writes the value of a JSON attribute. State holds its text, so where
// jsonencode would write other digits, such as 1000 for 1e3, the text itself stands.
func JSON(value spec.Value) hclwrite.Tokens {
	call := hclwrite.TokensForFunctionCall("jsonencode", expression(nil, value))
	want := cty.StringVal(spec.Encode(value))
	if got, ok := evaluate(call.Bytes()); ok && got.RawEquals(want) {
		return call
	}
	return Text(want.AsString())
}

func evaluate(source []byte) (cty.Value, bool) {
	parsed, diagnostics := hclsyntax.ParseExpression(bytes.TrimSpace(source), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return cty.NilVal, false
	}
	value, diagnostics := parsed.Value(&hcl.EvalContext{Functions: map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc}})
	return value, !diagnostics.HasErrors()
}

// Line writes an attribute on one line.
func Line(m Member) string {
	line := m.Name + " = "
	for index, token := range m.Value {
		switch token.Type {
		case hclsyntax.TokenNewline:
			// Between two attributes of an object, a comma takes the place of the line break.
			last, next := m.Value[index-1].Type, m.Value[index+1].Type
			if !slices.Contains([]hclsyntax.TokenType{hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenComma}, last) && next != hclsyntax.TokenCBrace {
				line += ","
			}
		default:
			line += string(token.Bytes)
		}
	}
	return string(hclwrite.Format([]byte(line)))
}
