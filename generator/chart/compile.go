package chart

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// location is where the compiler takes every schema to be.
	location = "chart:///values.schema.json"
	// remoteMark takes the place of a $ref to another document.
	remoteMark = "x-cozygen-remote"
	// rawExtension is the extension that keeps a subschema's keywords as written.
	rawExtension = "raw"
)

// Compile returns a validator for any schema that [Parse] accepts. It never
// fetches a remote $ref, and takes such a value, like one whose pattern RE2
// cannot compile, to be valid.
func Compile(text []byte) (*jsonschema.Schema, error) {
	document, err := decode(text)
	if err != nil {
		return nil, err
	}
	return compile(document)
}

// compile changes document.
func compile(document spec.Value) (*jsonschema.Schema, error) {
	root, _ := document.(spec.Object)
	declared, _ := root["$schema"].(string)
	text := spec.Encode(sanitize(document))
	schema, err := compileAs(cmp.Or(draftOf(declared), newestDraft(text)), text)
	if err == nil {
		return schema, nil
	}
	// Helm's validators have long taken keywords of one draft under the name of another.
	for _, draft := range []*jsonschema.Draft{newestDraft(text), jsonschema.Draft7, jsonschema.Draft4} {
		if schema, other := compileAs(draft, text); other == nil {
			return schema, nil
		}
	}
	return nil, explain(err)
}

var draftName = regexp.MustCompile(`draft-?0?([3467])|2019`)

// draftOf returns nil unless declared names a draft before 2020-12.
func draftOf(declared string) *jsonschema.Draft {
	match := draftName.FindStringSubmatch(strings.ToLower(declared))
	if match == nil {
		return nil
	}
	return map[string]*jsonschema.Draft{
		"3": jsonschema.Draft4, "4": jsonschema.Draft4, "6": jsonschema.Draft6, "7": jsonschema.Draft7, "": jsonschema.Draft2019,
	}[match[1]]
}

// newestDraft prefers 2019-09 where it means the same as 2020-12, which takes
// the compiler quadratic time.
func newestDraft(text string) *jsonschema.Draft {
	if strings.Contains(text, `"prefixItems"`) || strings.Contains(text, `"$dynamic`) {
		return jsonschema.Draft2020
	}
	return jsonschema.Draft2019
}

func compileAs(draft *jsonschema.Draft, text string) (schema *jsonschema.Schema, err error) {
	// The compiler panics on some schemas that its metaschemas let through.
	defer func() {
		if cause := recover(); cause != nil {
			schema, err = nil, fmt.Errorf("a keyword has a value of the wrong form (%v)", cause)
		}
	}()
	compiler := jsonschema.NewCompiler()
	compiler.Draft = draft
	compiler.LoadURL = func(address string) (io.ReadCloser, error) {
		return nil, fmt.Errorf("%s is another document, which is never fetched", address)
	}
	compiler.RegisterExtension(rawExtension, nil, keywords(nil))
	if err := compiler.AddResource(location, strings.NewReader(text)); err != nil {
		return nil, err
	}
	return compiler.Compile(location)
}

// keywords is a subschema as written. As an extension it checks nothing.
type keywords spec.Object

// Compile implements [jsonschema.ExtCompiler].
func (keywords) Compile(_ jsonschema.CompilerContext, schema spec.Object) (jsonschema.ExtSchema, error) {
	return keywords(schema), nil
}

// Validate implements [jsonschema.ExtSchema].
func (keywords) Validate(jsonschema.ValidationContext, spec.Value) error { return nil }

// explain turns the compiler's error into one problem for each wrong keyword.
func explain(err error) error {
	var invalid *jsonschema.ValidationError
	if !errors.As(err, &invalid) {
		message := cmp.Or(errors.Unwrap(err), err).Error()
		return errors.New("invalid schema: " + strings.NewReplacer("jsonschema: ", "", location, "").Replace(message))
	}
	var problems problem.List
	seen := map[string]bool{}
	var visit func(*jsonschema.ValidationError)
	visit = func(e *jsonschema.ValidationError) {
		if len(e.Causes) == 0 && !seen[e.InstanceLocation] {
			seen[e.InstanceLocation] = true
			problems.Addf("", 0, "#"+e.InstanceLocation, "invalid schema: %s", e.Message)
		}
		for _, cause := range e.Causes {
			visit(cause)
		}
	}
	visit(invalid)
	return problems.Err()
}

// sanitize removes, in place, what would stop the compiler or send it to the network.
func sanitize(document spec.Value) spec.Value {
	root, _ := url.Parse(location)
	local := map[string]bool{location: true}
	eachSchema(document, root, func(schema spec.Object, base *url.URL) {
		local[base.String()] = true
		for _, keyword := range []string{"$schema", "$vocabulary"} {
			delete(schema, keyword)
		}
		for _, keyword := range []string{"$id", "id"} {
			// Some generators give every subschema its own pointer as an id.
			if id, ok := schema[keyword].(string); ok && strings.HasPrefix(id, "#/") {
				delete(schema, keyword)
			}
		}
		dropForeignPatterns(schema)
	})
	eachSchema(document, root, func(schema spec.Object, base *url.URL) {
		for _, keyword := range []string{"$ref", "$dynamicRef", "$recursiveRef"} {
			if ref, ok := schema[keyword].(string); ok && !local[documentOf(base, ref).String()] {
				delete(schema, keyword)
				schema[remoteMark] = true
			}
		}
	})
	return document
}

// dropForeignPatterns leaves a schema that accepts at least what it did.
func dropForeignPatterns(schema spec.Object) {
	if pattern, ok := schema["pattern"].(string); ok && !isRE2(pattern) {
		delete(schema, "pattern")
	}
	patterns, _ := schema["patternProperties"].(spec.Object)
	for pattern := range patterns {
		if !isRE2(pattern) {
			delete(patterns, pattern)
			schema["additionalProperties"] = true
		}
	}
}

func isRE2(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return err == nil
}

// documentOf returns the address of the document that a reference leads into.
func documentOf(base *url.URL, ref string) *url.URL {
	address, _, _ := strings.Cut(ref, "#")
	if address == "" {
		return base
	}
	if resolved, err := base.Parse(address); err == nil {
		return resolved
	}
	return &url.URL{Opaque: address}
}

// eachSchema visits whatever may be a subschema. A $ref can lead anywhere, so
// that includes the values of unknown keywords.
func eachSchema(value spec.Value, base *url.URL, visit func(schema spec.Object, base *url.URL)) {
	list, _ := value.(spec.List)
	for _, item := range list {
		eachSchema(item, base, visit)
	}
	schema, ok := value.(spec.Object)
	if !ok {
		return
	}
	for _, keyword := range []string{"$id", "id"} {
		if id, ok := schema[keyword].(string); ok {
			base = documentOf(base, id)
			break
		}
	}
	visit(schema, base)
	for keyword, child := range schema {
		switch keyword {
		case "default", "enum", "const", "examples":
		case "properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas":
			named, _ := child.(spec.Object)
			for _, subschema := range named {
				eachSchema(subschema, base, visit)
			}
		default:
			eachSchema(child, base, visit)
		}
	}
}
