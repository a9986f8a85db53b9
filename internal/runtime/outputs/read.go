package outputs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Attributes take the values of outputs.
type Attributes interface {
	IsMap(name string) bool
	// Set gives an output a value. The entries that keep names stay as they were.
	Set(name string, value spec.Value, keep []string) error
}

// Missing is an output, or one entry of it, that could not be read.
type Missing struct {
	Output Output
	// Label is the output's name, with the key where only an entry is missing.
	Label string
	Err   error
}

// MayExist reports whether the value may be there, although it could not be read.
func (m Missing) MayExist() bool { return mayExist(m.Err) }

func mayExist(err error) bool {
	return errors.Is(err, api.ErrReadFailed) || errors.Is(err, api.ErrForbidden)
}

// Reads follows the requests of one evaluation.
type Reads struct{ missed, forbidden bool }

// Note takes the result of one request. A nil Reads ignores it.
func (r *Reads) Note(err error) {
	if r != nil {
		r.missed = r.missed || errors.Is(err, api.ErrNotFound)
		r.forbidden = r.forbidden || errors.Is(err, api.ErrForbidden)
	}
}

// Reader reads the outputs of one object.
type Reader struct {
	// Input returns what an output's expression sees. One input may answer a repeated read as it did the first.
	Input func(freshness kube.Freshness, reads *Reads) expr.Input
	// Secrets has the write-only paths, whose values no output may repeat.
	Secrets spec.Secrets
	Into    Attributes
	Log     func(quote string)
}

// Read sets some outputs. One that cannot be read keeps its value, so that what
// depends on it does not change. One that is gone becomes null.
func (r Reader) Read(wanted []Output, freshness kube.Freshness) (all []Missing) {
	var incomplete []Output
	for _, o := range wanted {
		var reads Reads
		missing := r.read(o, freshness, &reads)
		if all = append(all, missing...); len(missing) == 0 && reads.missed && freshness == kube.Fresh {
			incomplete = append(incomplete, o)
		}
	}
	// Nothing waits for these, and what they did without may have come with an object that was read later.
	for _, o := range incomplete {
		all = append(all, r.read(o, freshness, new(Reads))...)
	}
	return all
}

func (r Reader) read(o Output, freshness kube.Freshness, reads *Reads) (missing []Missing) {
	in := r.Input(freshness, reads)
	value, err := o.program.Eval(in)
	reads.missed = reads.missed || err != nil && !mayExist(err) // An object may be there, and not complete yet.
	entryErrors, byEntry := errors.AsType[expr.MissingEntries](err)
	switch {
	case value == nil && reads.forbidden && (err == nil || o.isExcused(err, in)):
		return nil // Someone with more rights may have read the value that state holds.
	case err != nil && !byEntry && !o.isExcused(err, in):
		if !mayExist(err) {
			_ = r.Into.Set(o.Name, nil, nil) // Null fits every type.
		}
		return []Missing{{o, o.Name, err}}
	}
	if value = r.withoutEchoes(o, value, in); r.repeatsPlainWriteOnly(value, in) {
		value = nil
	}
	entries, _ := value.(spec.Object)
	var keep []string
	for _, key := range slices.Sorted(maps.Keys(entryErrors)) {
		if _, shown := entries[key]; !shown {
			continue
		}
		if mayExist(entryErrors[key]) {
			keep = append(keep, key)
		}
		if !o.isExcused(entryErrors[key], in) {
			missing = append(missing, Missing{o, fmt.Sprintf("%s[%q]", o.Name, key), entryErrors[key]})
		}
	}
	if err := r.Into.Set(o.Name, value, keep); err != nil {
		_ = r.Into.Set(o.Name, nil, nil)
		return []Missing{{o, o.Name, err}}
	}
	return missing
}

// isExcused reports whether an output that could not be read needs no wait and no warning.
func (o Output) isExcused(err error, in expr.Input) bool {
	return o.Optional && !errors.Is(err, api.ErrReadFailed) && (errors.Is(err, api.ErrForbidden) || !o.program.Awaited(in))
}

// withoutEchoes leaves out what would repeat a write-only secret.
func (r Reader) withoutEchoes(o Output, value spec.Value, in expr.Input) spec.Value {
	entries, isMap := value.(spec.Object)
	if isMap {
		entries = maps.Clone(entries)
		value = entries
	}
	wildcard := slices.Index(o.Echoes, spec.Wildcard)
	for _, at := range r.Secrets.WriteOnly {
		switch {
		case !at.Matches(o.Echoes):
		case !isMap || !r.Into.IsMap(o.Name) || wildcard < 0:
			if o.program.Echoes(in) {
				return nil
			}
		case o.program.EchoesEntry(in, at[wildcard]):
			delete(entries, at[wildcard])
		}
	}
	return value
}

// shortestTraceable is the length below which a text that an output contains is taken for chance.
const shortestTraceable = 6

// repeatsPlainWriteOnly reports whether a value contains a text that was sent write-only to a field
// that is not sensitive, such as a host in a URL. Overrides declare the echoes of sensitive fields alone.
func (r Reader) repeatsPlainWriteOnly(value spec.Value, in expr.Input) bool {
	plain := spec.Secrets{Fields: r.Secrets.Fields}
	for _, at := range r.Secrets.WriteOnly {
		secret, _ := at.Get(in.Spec)
		if text, ok := secret.(string); ok && len(text) >= shortestTraceable && !plain.Covers(at, text) &&
			strings.Contains(spec.Encode(value), strings.Trim(spec.Encode(text), `"`)) {
			return true
		}
	}
	return false
}

// Await reads until no output is late, or patience runs out. An interrupt
// or the operation's limit ends the wait too. It returns what is still missing.
func (r Reader) Await(ctx context.Context, wanted []Output, patience time.Duration) (missing []Missing) {
	deadline, logged, first := time.Now().Add(patience), "", true
	_ = kube.Poll(ctx, func() (bool, error) {
		if now := r.Read(wanted, kube.Fresh); ctx.Err() == nil || first {
			missing, first = now, false // A read that was cut short says nothing of the cause.
		}
		late := slices.IndexFunc(missing, func(m Missing) bool { return !errors.Is(m.Err, api.ErrForbidden) })
		if late < 0 || !time.Now().Before(deadline) {
			return true, nil
		}
		if awaited := fmt.Sprintf("Its output %s is not there yet: %v", missing[late].Label, missing[late].Err); awaited != logged {
			logged = awaited
			r.Log(awaited)
		}
		return false, nil
	})
	return missing
}
