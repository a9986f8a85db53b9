package overrides

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var (
	plainStep   = regexp.MustCompile(`^[^."@]+`)
	shapeEnding = regexp.MustCompile(`@([^."@]+)$`)

	errPath = errors.New(`write JSON keys with dots between them, and a key that holds . " or @ in double quotes`)
)

// ParsePath reads a dotted path. A lone dot is the empty path.
func ParsePath(text string) (spec.Path, error) {
	path := spec.Path{}
	if text == "." {
		return path, nil
	}
	for {
		step := plainStep.FindString(text)
		rest := text[len(step):]
		if step == "" {
			quoted, err := strconv.QuotedPrefix(text)
			if err != nil {
				return nil, errPath
			}
			step, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
			rest = text[len(quoted):]
		}
		path = append(path, step)
		if rest == "" {
			return path, nil
		}
		var dotted bool
		if text, dotted = strings.CutPrefix(rest, "."); !dotted {
			return nil, errPath
		}
	}
}

// FormatPath is the inverse of [ParsePath].
func FormatPath(path spec.Path) string {
	if len(path) == 0 {
		return "."
	}
	steps := make([]string, len(path))
	for index, step := range path {
		if steps[index] = step; step == "" || plainStep.FindString(step) != step {
			steps[index] = strconv.Quote(step)
		}
	}
	return strings.Join(steps, ".")
}

// cutShape splits "path@shape".
func cutShape(text string) (path, shape string) {
	if match := shapeEnding.FindStringSubmatch(text); match != nil {
		return strings.TrimSuffix(text, match[0]), match[1]
	}
	return text, ""
}

// Place is the field's key, as it is written in a file.
func (f *Field) Place() string {
	if f.Shape != "" {
		return FormatPath(f.Path) + "@" + f.Shape
	}
	return FormatPath(f.Path)
}
