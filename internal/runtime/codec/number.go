package codec

import (
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// precision is that of Terraform's numbers, in bits.
	precision = 512
	// maxExponent is a little beyond the server's float64. It keeps 1e999999999
	// from being written out.
	maxExponent = 1100
)

// Integer is a whole number of 64 bits.
type Integer struct {
	Presence
	Value int64
}

func (Integer) unknown() Integer { return Integer{Presence: Unknown} }

func (Integer) fromTerraform(at *cursor, value tftypes.Value) Integer {
	number, ok := as[big.Float](at, value)
	whole, accuracy := number.Int64()
	if ok && (!number.IsInt() || accuracy != big.Exact) {
		at.fail("must be a whole number that fits in 64 bits")
	}
	return Integer{Known, whole}
}

func (i Integer) toTerraform(as tftypes.Type) tftypes.Value { return tftypes.NewValue(as, i.Value) }

func (Integer) fromJSON(value spec.Value) Integer {
	if number := (Number{}).fromJSON(value); number.Presence == Known && number.Value.IsInt() {
		if whole, accuracy := number.Value.Int64(); accuracy == big.Exact {
			return Integer{Known, whole}
		}
	}
	return Integer{}
}

func (i Integer) toJSON() spec.Value { return json.Number(strconv.FormatInt(i.Value, 10)) }

// Number is any finite number.
type Number struct {
	Presence
	Value *big.Float
}

func (Number) unknown() Number { return Number{Presence: Unknown} }

func (Number) fromTerraform(at *cursor, value tftypes.Value) Number {
	number, _ := as[big.Float](at, value)
	if !inRange(&number) {
		at.fail("is too large or too small for the server")
	}
	return Number{Known, &number}
}

func (n Number) toTerraform(as tftypes.Type) tftypes.Value { return tftypes.NewValue(as, n.Value) }

func (Number) fromJSON(value spec.Value) Number {
	text, ok := value.(json.Number)
	if !ok {
		return Number{}
	}
	number, _, err := big.ParseFloat(text.String(), 10, precision, big.ToNearestEven)
	if err != nil || !inRange(number) {
		return Number{}
	}
	return Number{Known, number}
}

func (n Number) toJSON() spec.Value { return json.Number(digits(n.Value)) }

func inRange(number *big.Float) bool {
	exponent := number.MantExp(nil)
	return !number.IsInf() && max(exponent, -exponent) <= maxExponent
}

// digits prints a number exactly, with no exponent.
func digits(number *big.Float) string {
	// The shortest form rounds a whole number that came with few bits.
	if number.IsInt() && number.Prec() < precision || number.Sign() == 0 {
		whole, _ := number.Int(nil)
		return whole.String()
	}
	return number.Text('f', -1)
}
