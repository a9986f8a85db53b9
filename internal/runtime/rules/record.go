package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const recordFormat = 1

// Record is what a resource remembers beside its attributes, as Terraform's
// private state. It never holds a secret.
type Record struct {
	// Format is zero until the record is first saved.
	Format int `json:"format"`
	// CreateID is set while a create may or may not have made the object.
	CreateID string `json:"createID,omitempty"`
	// ResourceVersion is that of our last write. An older read is stale.
	ResourceVersion string `json:"resourceVersion,omitempty"`
	// Pending is the dialect's checkpoint of a write that was not seen to take effect.
	Pending json.RawMessage `json:"pending,omitempty"`
	// Adopted marks an object that the platform made, and that destroy leaves alone.
	Adopted bool `json:"adopted,omitempty"`
	// Protected says that the object carried the annotation of deletion protection when last seen.
	Protected bool `json:"protected,omitempty"`
	// FormerUID is set from when a refresh finds another object under our name until we write to it.
	FormerUID string `json:"formerUID,omitempty"`
	// CreatesJob is the id of the job that a plan creates. It reaches the delete of a replacement,
	// which cannot otherwise tell itself from a plain destroy.
	CreatesJob string `json:"createsJob,omitempty"`
	// Origins are the values of immutable fields at create or import.
	Origins []Origin `json:"origins,omitempty"`
	// Kept are the immutable paths that were once configured. Updates carry them.
	Kept []spec.Path `json:"kept,omitempty"`
	// WriteOnly are the paths whose stored secret came through a write-only attribute.
	WriteOnly []spec.Path `json:"writeOnly,omitempty"`
	// WriteOnlyAnnotated says that the object's annotation has listed those paths, and WriteOnlyUnmarked
	// that it no longer does. An object from before that annotation gets it with its next write.
	WriteOnlyAnnotated bool `json:"writeOnlyAnnotated,omitempty"`
	WriteOnlyUnmarked  bool `json:"writeOnlyUnmarked,omitempty"`
	// SentEntries are the entries of write-only maps that Terraform sent, and so may remove.
	SentEntries []spec.Path `json:"sentEntries,omitempty"`
	// Seen has a digest of each value, label and annotation that someone else stored. It is how apply
	// knows what the plan saw: Terraform hands on nothing that the plan itself records.
	Seen []string `json:"seen,omitempty"`
	// SeenPaths and SeenKeys are where those values are, in the spec and in the metadata, for a plan with no connection.
	SeenPaths []spec.Path `json:"seenPaths,omitempty"`
	SeenKeys  []spec.Path `json:"seenKeys,omitempty"`
}

// Origin is the value that an immutable field started with.
type Origin struct {
	Path  spec.Path       `json:"path"`
	Value json.RawMessage `json:"value"`
	// Edit is what someone else first changed it to. A configuration may follow that.
	Edit json.RawMessage `json:"edit,omitempty"`
}

// UnknownCheckpoint is the value of [Record.Pending] for a write of which nothing is known.
var UnknownCheckpoint = json.RawMessage("{}")

// ParseRecord reads a saved record. No text gives an empty one.
func ParseRecord(text []byte) (r Record, err error) {
	if len(text) > 0 && (json.Unmarshal(text, &r) != nil || r.Format > recordFormat) {
		err = fmt.Errorf("it has format %d, and this provider reads up to %d. Use the provider version that wrote the state", r.Format, recordFormat)
	}
	return r, err
}

// Encode returns the text to save.
func (r Record) Encode() []byte {
	r.Format = recordFormat
	return []byte(spec.Encode(r))
}

// RecordPrior returns the record with what the prior state implies.
// State that was imported, moved or upgraded has recorded nothing yet.
func RecordPrior(f Facts) Record {
	f.Record.noteOwned(&f, f.Prior)
	return f.Record
}

// RecordWrite returns the record after a write whose result is f.Live.
func RecordWrite(f Facts) Record {
	r := &f.Record
	if f.Prior == nil {
		r.noteLive(&f)
	}
	r.Origins = slices.Clone(r.Origins)
	for index, o := range r.Origins {
		if value, _ := o.Path.Get(f.Live.Spec); !spec.Identical(value, decoded(o.Edit)) {
			r.Origins[index].Edit = nil // The write undid the edit.
		}
	}
	r.SentEntries, r.WriteOnlyAnnotated = stillWriteOnly(r.SentEntries, nil, nil, f.Live.Spec), len(f.Live.WriteOnly) > 0
	r.ResourceVersion, r.Protected, r.FormerUID, r.WriteOnlyUnmarked = f.Live.ResourceVersion, f.Live.Protected, "", false
	return *r
}

// RecordSettled returns the record once the last write has taken effect. Only then does it forget
// the write-only secrets that were replaced or removed, because until then the outputs still hold them.
func RecordSettled(f Facts, owner *Owned) Record {
	f.Record.Pending, f.Record.WriteOnly = nil, stillWriteOnly(f.Record.WriteOnly, f.Record.SentEntries, f.OwnedSpec(owner), f.Live.Spec)
	return f.Record
}

// noteLive records the live object. The origins that are recorded already stay, unless they are secrets.
func (r *Record) noteLive(f *Facts) {
	secrets := f.Secrets()
	r.CreateID, r.Protected, r.WriteOnly, r.Origins = "", f.Live.Protected, secrets.WriteOnly, slices.Clone(r.Origins)
	for _, node := range f.immutables() {
		value, present := node.Path.Get(f.Live.Spec)
		value = node.Field.Public(value)
		switch o := r.origin(node.Path); {
		case secrets.Covers(node.Path, value):
			r.Origins = slices.DeleteFunc(r.Origins, func(o Origin) bool { return slices.Equal(o.Path, node.Path) })
		case !present:
		case o == nil:
			r.Origins = append(r.Origins, Origin{Path: node.Path, Value: json.RawMessage(spec.Encode(value))})
		case o.Edit == nil && !node.Field.Equal(value, decoded(o.Value)):
			o.Edit = json.RawMessage(spec.Encode(value))
		}
	}
}

func (r *Record) origin(at spec.Path) *Origin {
	for index, o := range r.Origins {
		if slices.Equal(o.Path, at) {
			return &r.Origins[index]
		}
	}
	return nil
}

func decoded(text json.RawMessage) spec.Value {
	value, _ := spec.Decode(text) // It was valid JSON when the record was read, or is absent.
	return value
}

// noteOwned records what a configuration leaves behind even after its lines are deleted.
func (r *Record) noteOwned(f *Facts, o *Owned) {
	owned := f.OwnedSpec(o)
	for _, node := range f.immutables() {
		if _, configured := node.Path.Get(owned); configured {
			r.Kept = union(r.Kept, node.Path)
		}
	}
	r.WriteOnly = union(r.WriteOnly, f.Kind.Fields.WriteOnlyPaths(owned)...)
}

// noteSentEntries records the keys of each write-only map that the changes send.
func (r *Record) noteSentEntries(changes []spec.Change) {
	var sent []spec.Path
	for _, change := range changes {
		writeOnly, _ := change.New.(spec.WriteOnly)
		if entries, ok := writeOnly.Secret.(spec.Object); ok && change.Field != nil && change.Field.Type == spec.TypeMap {
			for _, key := range slices.Sorted(maps.Keys(entries)) {
				sent = append(sent, change.Path.Child(key))
			}
		}
	}
	r.SentEntries = union(r.SentEntries, sent...)
}

// CreatesAgain reports whether the plan that destroys a job also creates one of its name. The plan may not know the namespace.
func (r Record) CreatesAgain(ref api.Ref) bool {
	return r.CreatesJob == ref.ID() || r.CreatesJob == ref.Name
}

// RecreatedWarning says that a write would meet an object that is not the one that Terraform made, if so.
func (r Record) RecreatedWarning(verb string) []Finding {
	if r.FormerUID == "" {
		return nil
	}
	return []Finding{{Rule: "recreated", Title: "This plan would " + verb + " " + ObjectName + ", which was recreated outside Terraform",
		Text: "State had the uid " + r.FormerUID + ". Either someone recreated the object, or the provider points at another cluster. " +
			"This plan would " + verb + " the one that is there now."}}
}
