package chart

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The limits on one schema. What is past them is refused.
const (
	// MaxBytes is the size of a schema or a definition.
	MaxBytes = 8 << 20
	// MaxObjects is how many JSON objects a schema may hold.
	MaxObjects = 20_000
	// MaxDepth is how deep its JSON may nest, and its subschemas once every $ref is followed.
	MaxDepth = 128
	// MaxExpansion is how many subschemas it may have once every $ref is followed.
	MaxExpansion = 100_000
)

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)

// plainText removes what an editor or a checkout may have added.
func plainText(text []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
}

// decode parses a schema that is within the limits.
func decode(text []byte) (spec.Value, error) {
	if len(text) > MaxBytes {
		return nil, errTooLarge
	}
	text = plainText(text)
	if err := checkLimits(text); err != nil {
		return nil, err
	}
	// Unmarshal, unlike a Decoder, gives the offset of every syntax error.
	var syntax *json.SyntaxError
	if err := json.Unmarshal(text, new(json.RawMessage)); errors.As(err, &syntax) {
		return nil, problemAt(text, syntax.Offset, "invalid JSON: "+syntax.Error())
	}
	return spec.Decode(text)
}

// hugeNumber matches numbers that exact arithmetic would take too long on.
var hugeNumber = regexp.MustCompile(`[eE][+-]?0*[1-9][0-9]{3}|[0-9]{1000}`)

// checkLimits reads as far as the text is JSON.
func checkLimits(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	depth, objects := 0, 0
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token {
		case json.Delim('{'):
			depth++
			objects++
		case json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		number, _ := token.(json.Number)
		switch {
		case depth > MaxDepth:
			return problemAt(text, decoder.InputOffset(), fmt.Sprintf("the JSON nests deeper than the limit of %d levels", MaxDepth))
		case objects > MaxObjects:
			return problemAt(text, decoder.InputOffset(), fmt.Sprintf("the schema has more than the limit of %d objects", MaxObjects))
		case hugeNumber.MatchString(number.String()):
			return problemAt(text, decoder.InputOffset(), "the number has more than the limit of 999 digits, or a larger exponent")
		}
	}
	return nil
}

// problemAt locates the last of the first offset bytes.
func problemAt(text []byte, offset int64, message string) problem.Problem {
	before := string(text[:max(offset-1, 0)])
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return problem.Problem{Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1, Message: message}
}
