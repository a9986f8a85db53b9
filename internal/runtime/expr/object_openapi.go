package expr

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	strictjson "sigs.k8s.io/json"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The forms of a keyword's value, in the words of a message.
const (
	formText    = "a string"
	formURL     = "a URL"
	formFlag    = "true or false"
	formNumber  = "a number"
	formInteger = "a whole number"
	formList    = "a list"
	formTexts   = "a list of strings"
	formObject  = "an object"
	formSchema  = "a schema object"
	formSchemas = "a list of schema objects"
	formNamed   = "an object of schema objects"
)

// keywordForms are the keywords that a Kubernetes API server decodes, as JSON Schema draft 4 has them, with the forms
// that it takes. It ignores any other. The library that does so would add megabytes to the provider.
var keywordForms = map[string][]string{
	"id": {formText}, "description": {formText}, "format": {formText}, "title": {formText}, "pattern": {formText}, "discriminator": {formText},
	"$ref": {formURL}, "$schema": {formURL},
	"nullable": {formFlag}, "exclusiveMaximum": {formFlag}, "exclusiveMinimum": {formFlag}, "uniqueItems": {formFlag}, "readOnly": {formFlag},
	"maximum": {formNumber}, "minimum": {formNumber}, "multipleOf": {formNumber},
	"maxLength": {formInteger}, "minLength": {formInteger}, "maxItems": {formInteger}, "minItems": {formInteger},
	"maxProperties": {formInteger}, "minProperties": {formInteger},
	"enum": {formList}, "required": {formTexts}, "type": {formText, formTexts}, "externalDocs": {formObject}, "dependencies": {formObject},
	"not": {formSchema}, "items": {formSchema, formSchemas, formFlag}, "allOf": {formSchemas}, "anyOf": {formSchemas}, "oneOf": {formSchemas},
	"additionalProperties": {formFlag, formSchema}, "additionalItems": {formFlag, formSchema},
	"properties": {formNamed}, "patternProperties": {formNamed}, "definitions": {formNamed},
}

// openAPIFault says why an API server could not load a schema, or gives "".
func openAPIFault(text ref.Val) ref.Val {
	value, err := spec.Decode([]byte(text.(types.String)))
	if _, isObject := value.(spec.Object); err != nil || !isObject {
		return types.String("it is not a JSON object")
	}
	if repeated, _ := strictjson.UnmarshalStrict([]byte(text.(types.String)), new(spec.Value), strictjson.DisallowDuplicateFields); len(repeated) > 0 {
		return types.String("it has a " + repeated[0].Error())
	}
	return types.String(schemaFault(nil, value))
}

func schemaFault(at spec.Path, value spec.Value) string {
	schema, isObject := value.(spec.Object)
	if !isObject && value != nil {
		return strings.Join(at, ".") + " must be " + formSchema
	}
	for _, keyword := range slices.Sorted(maps.Keys(schema)) {
		forms, member := keywordForms[keyword], schema[keyword]
		if forms == nil || member == nil {
			continue
		}
		index := slices.IndexFunc(forms, func(form string) bool { return hasForm(member, form) })
		if index < 0 {
			return strings.Join(at.Child(keyword), ".") + " must be " + strings.Join(forms, ", or ")
		}
		if fault := nestedFault(at.Child(keyword), member, forms[index]); fault != "" {
			return fault
		}
	}
	return ""
}

func nestedFault(at spec.Path, member spec.Value, form string) string {
	nested := spec.Object{}
	switch form {
	case formSchema:
		return schemaFault(at, member)
	case formNamed:
		nested = member.(spec.Object)
	case formSchemas:
		for index, item := range member.(spec.List) {
			nested[strconv.Itoa(index)] = item
		}
	}
	for _, key := range slices.Sorted(maps.Keys(nested)) {
		if fault := schemaFault(at.Child(key), nested[key]); fault != "" {
			return fault
		}
	}
	return ""
}

func hasForm(value spec.Value, form string) bool {
	switch value := value.(type) {
	case string:
		_, err := url.Parse(value)
		return form == formText || form == formURL && err == nil
	case bool:
		return form == formFlag
	case json.Number:
		_, err := value.Int64()
		return form == formNumber || form == formInteger && err == nil
	case spec.List:
		isNoText := func(item spec.Value) bool { return item != nil && !hasForm(item, formText) }
		return form == formList || form == formSchemas || form == formTexts && !slices.ContainsFunc(value, isNoText)
	}
	return form == formObject || form == formSchema || form == formNamed
}
