package codec

import (
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Error is a value that cannot become part of a spec. It never quotes the
// value, which may be a secret.
type Error struct {
	Path *tftypes.AttributePath
	// Message is a sentence that starts with the path, as HCL spells it.
	Message string
}

func (e *Error) Error() string { return e.Message }

// cursor is the place that is being read, and the errors so far.
type cursor struct {
	steps  []tftypes.AttributePathStep
	errors []error
}

// fail records a problem with the value at the cursor, or steps below it.
func (c *cursor) fail(problem string, below ...tftypes.AttributePathStep) {
	path := tftypes.NewAttributePathWithSteps(append(c.steps, below...))
	c.errors = append(c.errors, &Error{Path: path, Message: address(path) + " " + problem + "."})
}

// as unpacks a known value. It fails only for a value of another schema.
func as[T any](at *cursor, value tftypes.Value) (result T, ok bool) {
	if err := value.As(&result); err != nil {
		at.fail("has the wrong type")
		return result, false
	}
	return result, true
}

func (c *cursor) atListItem() bool {
	_, ok := c.steps[len(c.steps)-1].(tftypes.ElementKeyInt)
	return ok
}

func address(path *tftypes.AttributePath) string {
	var text strings.Builder
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			fmt.Fprintf(&text, ".%s", string(step))
		case tftypes.ElementKeyString:
			fmt.Fprintf(&text, "[%q]", string(step))
		case tftypes.ElementKeyInt:
			fmt.Fprintf(&text, "[%d]", int64(step))
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
