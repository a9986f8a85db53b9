package lifecycle

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// loss is a stored value that a write removes or overwrites.
type loss struct {
	spec.Loss
	// theirs are the paths of what someone else stored in it. No diff shows those.
	theirs []spec.Path
}

// losses is the one answer to what a write loses, be it an update, the first one
// after an import, or an adoption. live is nil where the plan could not read it.
func (in *Instance) losses(before, after, live spec.Object, schema *Schema) []loss {
	found := in.Kind.Fields.Losses(before, after)
	if len(found) == 0 {
		return nil
	}
	losses, byPath := make([]loss, len(found)), map[string]*loss{}
	unmanaged := in.unowned(in.Prior, live, schema)
	theirs := newPathSet(unmanaged)
	for index, each := range found {
		losses[index].Loss, byPath[each.Path.Key()] = each, &losses[index]
		if at, ok := theirs.covering(each.Path); ok {
			losses[index].theirs = []spec.Path{at}
		}
	}
	// What lies inside a lost value goes with it, unless a nearer loss tells of it.
	for _, at := range unmanaged {
		for depth := len(at); depth > 0; depth-- {
			if outer := byPath[at[:depth].Key()]; outer != nil {
				if _, isList := outer.Old.(spec.List); depth < len(at) && (!isList || outer.Field == nil) {
					outer.theirs = append(outer.theirs, at)
				}
				break
			}
		}
	}
	return losses
}

// unmanaged returns the paths of a live spec that someone else stored. It takes a
// secret for ours where we once sent one, though it may have been replaced since.
func (in *Instance) unmanaged(unowned []spec.Path) []spec.Path {
	sent := newPathSet(in.Record.WriteOnly)
	return slices.DeleteFunc(slices.Clone(unowned), func(at spec.Path) bool {
		_, isOurs := sent.covering(at)
		return isOurs
	})
}

// unowned returns the paths of a live spec whose values no diff would show.
func (in *Instance) unowned(owner *Owned, live spec.Object, schema *Schema) []spec.Path {
	mine, _ := in.values(owner, schema)
	if mine == nil {
		mine = spec.Object{}
	}
	paths := in.Kind.Fields.Unmanaged(mine, schema.StripDefaults(live))
	if len(paths) == 0 {
		return nil
	}
	held, supplied := newPathSet(in.Record.Kept), in.Dialect.Complete(nil, schema.Schema)
	return slices.DeleteFunc(paths, func(at spec.Path) bool {
		_, isHeld := held.covering(at)
		value, _ := at.Get(live)
		supply, isSupplied := at.Get(supplied)
		// In a block of ours that the cluster has dropped, we cannot tell our own fills.
		parent := at[:len(at)-1]
		_, ownsParent := parent.Get(mine)
		return isHeld || isSupplied && spec.Identical(supply, value) || ownsParent && !schema.Declares(parent)
	})
}

// digests stands for the values at some paths of a live spec, secrets aside.
func (in *Instance) digests(paths []spec.Path, live spec.Object) (digests []string) {
	if len(paths) > 0 {
		live = in.Kind.Fields.WithoutSecrets(live)
	}
	for _, at := range paths {
		value, _ := at.Get(live)
		digests = append(digests, digest(at.Key()+"="+spec.Encode(value)))
	}
	return digests
}

func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// unseen returns what a write would take of someone else's that the plan did not see.
func (in *Instance) unseen(losses []loss, live spec.Object) (paths []spec.Path) {
	for _, each := range losses {
		paths = append(paths, each.theirs...)
	}
	seen := map[string]bool{}
	for _, known := range in.Record.Seen {
		seen[known] = true
	}
	var unseen []spec.Path
	for index, current := range in.digests(paths, live) {
		if !seen[current] {
			unseen, seen[current] = append(unseen, paths[index]), true
		}
	}
	return unseen
}

// warnOfLosses says what a write does beyond what its diff shows.
func (in *Instance) warnOfLosses(losses []loss, before, effective spec.Object, schema *Schema) {
	for _, each := range losses {
		f := Finding{Path: each.Path, Root: before}
		label := in.Names.Label(each.Path, before)
		if len(each.theirs) > 0 && (!each.Item || !each.Path.HasPrefix(each.theirs[0])) {
			in.add(in.takeover(f, each))
		}
		if each.Unsure {
			in.warnOfUnsure(f, each)
		}
		if !each.Removed || each.Unsure || !schema.Declares(each.Path) {
			continue
		}
		if each.Field != nil && each.Field.WarnOnRemove != "" {
			f.Rule, f.Title, f.Text = "removal", "Removing "+label+" from "+ObjectName+" can lose data", label+": "+each.Field.WarnOnRemove
			in.add(f)
		}
		next, hasDefault := each.Path.Get(effective)
		_, isBlock := each.Old.(spec.Object)
		isBlock = isBlock && (each.Field == nil || each.Field.Type != spec.TypeJSON)
		if hasDefault && !isBlock && !each.Item && len(each.theirs) == 0 && spec.Known(next) && !each.Field.Equal(each.Old, next) {
			f.Rule, f.Title = "default", label+" of "+ObjectName+" returns to its default"
			f.Text = label + " is no longer configured, so it returns to the platform's default."
			f.Shift = &Shift{From: each.Old, To: next, ToDefault: true}
			in.add(f)
		}
	}
}

// takeover tells of someone else's value that goes, which state does not hold.
func (in *Instance) takeover(f Finding, each loss) Finding {
	label := in.Names.Label(each.Path, f.Root)
	lost := each.theirs
	if each.Path.HasPrefix(lost[0]) {
		lost = []spec.Path{each.Path}
	}
	f.Rule, f.Text = "takeover", "Someone else stored "+strings.Join(in.labels(lost, f.Root), ", ")+"."
	if len(in.unmanaged(lost)) == 0 {
		f.Text = "A secret that was once sent write-only is still stored in " + strings.Join(in.labels(lost, f.Root), ", ") + "."
	}
	switch {
	case each.Unsure:
		f.Title = label + " of " + ObjectName + " may overwrite a stored value"
		f.Text += " Whether that stays is not known until apply."
	case each.Removed || !slices.Equal(lost[0], each.Path):
		f.Title = "This change to " + label + " of " + ObjectName + " removes a stored value"
		f.Text += " That goes with this change. Configure it to keep it."
	default:
		f.Title, f.Shift = label+" of "+ObjectName+" overwrites a stored value", &Shift{From: each.Old, To: each.New}
	}
	return f
}

// warnOfUnsure names what a value that is not known yet may turn out to lack.
func (in *Instance) warnOfUnsure(f Finding, each loss) {
	if each.New != (spec.Unknown{}) {
		return
	}
	for _, node := range append([]spec.Node{{Field: each.Field}}, slices.Collect(each.Field.Walk(each.Old))...) {
		if node.Field != nil && node.Field.WarnOnRemove != "" {
			label := in.Names.Label(slices.Concat(each.Path, node.Path), f.Root)
			f.Rule, f.Title = "removal", label+" of "+ObjectName+" may be removed"
			f.Text = "Whether " + label + " stays is not known until apply. If it does not: " + node.Field.WarnOnRemove
			in.add(f)
		}
	}
}
