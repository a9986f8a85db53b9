package expr_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// oneAnswer gives the same object and error for every object.
type oneAnswer struct {
	expr.Cluster
	err error
}

func (c oneAnswer) Object(_, _, _ string) (spec.Object, error) {
	if c.err != nil {
		return nil, fmt.Errorf("reading: %w", c.err)
	}
	return spec.Object{"zone": "east"}, nil
}

func TestOptionalObjectHidesOnlyAbsenceAndRefusal(t *testing.T) {
	output := expr.NewOutput(kind.Output{Value: `cluster.optionalObject('v1', 'things', name).?zone.orValue('none')`})
	for _, test := range []struct {
		answer, wantErr error
		want            spec.Value
	}{
		{want: "east"},
		{answer: expr.ErrMissingOrForbidden, want: "none"},
		{answer: io.ErrUnexpectedEOF, wantErr: io.ErrUnexpectedEOF},
	} {
		got, err := output.Eval(expr.Input{Cluster: oneAnswer{err: test.answer}})
		if got != test.want || !errors.Is(err, test.wantErr) {
			t.Errorf("after %v: got %v, %v; want %v, %v", test.answer, got, err, test.want, test.wantErr)
		}
	}
}

func TestKebabCaseMatchesHelm(t *testing.T) {
	output := expr.NewOutput(kind.Output{Value: `kebabCase(name)`})
	for name, want := range map[string]string{
		"user1": "user1", "orderService": "order-service", "order_service": "order-service", "s3reader": "s-3reader",
	} {
		if got, err := output.Eval(expr.Input{Name: name}); got != want || err != nil {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, want)
		}
	}
}
