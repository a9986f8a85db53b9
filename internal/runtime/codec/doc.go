// Package codec holds the values that generated models are made of.
//
// A model stands between Terraform and a chart:
//
//	tftypes.Value ──Read──▶ model ──Expand──▶ spec.Object
//	tftypes.Value ◀─Write── model ◀─Flatten── spec.Object
//
// Only Read can fail. Flatten gives null for what an attribute cannot hold,
// because a stored value must never block a plan. Nothing uses reflection.
package codec
