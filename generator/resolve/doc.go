// Package resolve joins the ledger's facts and the overrides into the model
// that the emitter prints. Every decision about an attribute is made here: its
// name, presence, secrecy and description.
package resolve
