package chart

import (
	"encoding/json"
	"math/big"
)

// interval is a pair of bounds. The zero interval holds every number.
type interval struct{ low, high Bound }

func (i interval) intersect(j interval) interval {
	if j.low.Above(i.low) {
		i.low = j.low
	}
	if j.high.Below(i.high) {
		i.high = j.high
	}
	return i
}

func (i interval) span(j interval) interval {
	if i.low.Above(j.low) {
		i.low = j.low
	}
	if i.high.Below(j.high) {
		i.high = j.high
	}
	return i
}

// Bound is a minimum or a maximum. The zero Bound is none.
type Bound struct {
	Limit     json.Number
	Exclusive bool
}

// Above reports whether b is a tighter minimum than other.
func (b Bound) Above(other Bound) bool { return b.tighter(other, +1) }

// Below reports whether b is a tighter maximum than other.
func (b Bound) Below(other Bound) bool { return b.tighter(other, -1) }

func (b Bound) tighter(other Bound, direction int) bool {
	x, isSet := new(big.Rat).SetString(b.Limit.String())
	y, otherIsSet := new(big.Rat).SetString(other.Limit.String())
	if !isSet || !otherIsSet {
		return isSet
	}
	order := x.Cmp(y)
	return order == direction || order == 0 && b.Exclusive && !other.Exclusive
}

// Bounds are the limits on a number, and on the size of a string, list or map.
type Bounds struct{ Minimum, Maximum, MinSize, MaxSize Bound }

// Bounds returns the limits in a form that compares.
func (f Facts) Bounds() Bounds {
	return Bounds{
		Minimum: Bound{f.Minimum, f.ExclusiveMinimum},
		Maximum: Bound{f.Maximum, f.ExclusiveMaximum},
		MinSize: Bound{Limit: f.MinSize},
		MaxSize: Bound{Limit: f.MaxSize},
	}
}

// Span returns the tightest bounds that pass all that b or other passes.
func (b Bounds) Span(other Bounds) Bounds {
	value := interval{b.Minimum, b.Maximum}.span(interval{other.Minimum, other.Maximum})
	size := interval{b.MinSize, b.MaxSize}.span(interval{other.MinSize, other.MaxSize})
	return Bounds{value.low, value.high, size.low, size.high}
}
