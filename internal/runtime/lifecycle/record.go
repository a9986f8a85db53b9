package lifecycle

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const recordFormat = 1

// Record is what an instance remembers beside its attributes, as Terraform's
// private state. It never holds a secret.
type Record struct {
	// Format is zero until the record is first saved.
	Format int `json:"format"`
	// CreateID is set while a create may or may not have made the object.
	CreateID string `json:"createID,omitempty"`
	// ResourceVersion is that of our last write. An older read is stale.
	ResourceVersion string `json:"resourceVersion,omitempty"`
	// Pending is the dialect's mark of a write that was not seen to take effect.
	Pending json.RawMessage `json:"pending,omitempty"`
	// Adopted marks an object that the platform made, and that destroy leaves alone.
	Adopted bool `json:"adopted,omitempty"`
	// Protected says that the object carried the mark of deletion protection when last seen.
	Protected bool `json:"protected,omitempty"`
	// FormerUID is set from when a refresh finds another object under our name until we write to it.
	FormerUID string `json:"formerUID,omitempty"`
	// Origins are the values of immutable fields at create or import.
	Origins []Origin `json:"origins,omitempty"`
	// Kept are the immutable paths that were once configured. Updates carry them.
	Kept []spec.Path `json:"kept,omitempty"`
	// WriteOnly are the paths whose stored secret came through a twin.
	WriteOnly []spec.Path `json:"writeOnly,omitempty"`
	// Seen has a digest of each value that someone else stored, secrets aside. It is how apply
	// knows what the plan saw: Terraform hands on nothing that the plan itself records.
	Seen []string `json:"seen,omitempty"`
}

// Origin is the value that an immutable field started with.
type Origin struct {
	Path  spec.Path       `json:"path"`
	Value json.RawMessage `json:"value"`
	// Edit is what someone else first changed it to. A configuration may follow that.
	Edit json.RawMessage `json:"edit,omitempty"`
}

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

// noteLive records an object as we see it. The origins that are recorded already stay.
func (r *Record) noteLive(fields *spec.Field, live *api.Object) {
	r.CreateID, r.Protected, r.WriteOnly = "", live.Protected, union(r.WriteOnly, live.WriteOnly...)
	for _, node := range fields.Immutables() {
		value, present := node.Path.Get(live.Spec)
		if !present || node.Field.Sensitive {
			continue
		}
		value = node.Field.Public(value)
		switch o := r.origin(node.Path); {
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

// noteOwned records what an owned spec leaves behind even after its lines are deleted.
func (r *Record) noteOwned(fields *spec.Field, owned spec.Object) {
	for _, node := range fields.Immutables() {
		if _, configured := node.Path.Get(owned); configured {
			r.Kept = union(r.Kept, node.Path)
		}
	}
	r.WriteOnly = union(r.WriteOnly, fields.WriteOnlyPaths(owned)...)
}

func (r *Record) noteWrite(live *api.Object) {
	for index, o := range r.Origins {
		if value, _ := o.Path.Get(live.Spec); !spec.Identical(value, decoded(o.Edit)) {
			r.Origins[index].Edit = nil // We undid the edit.
		}
	}
	r.ResourceVersion, r.Protected, r.FormerUID = live.ResourceVersion, live.Protected, ""
}

// noteSettled forgets the write-only secrets that were replaced or removed.
// Until the write has taken effect, the outputs still hold them.
func (r *Record) noteSettled(owned spec.Object, live *api.Object) {
	r.Pending, r.WriteOnly = nil, stillWriteOnly(r.WriteOnly, owned, live.Spec)
}

func stillWriteOnly(paths []spec.Path, owned, values spec.Object) []spec.Path {
	return slices.DeleteFunc(slices.Clone(paths), func(at spec.Path) bool {
		value, configured := at.Get(owned)
		_, isTwin := value.(spec.WriteOnly)
		_, stored := at.Get(values)
		// An empty password leaves the chart with the one that it has.
		return !stored || configured && !isTwin && value != ""
	})
}

func union(paths []spec.Path, more ...spec.Path) []spec.Path {
	known := newPathSet(paths)
	for _, at := range more {
		if !known[at.Key()] {
			paths = append(paths, at)
		}
	}
	return paths
}

// pathSet holds paths by their keys.
type pathSet map[string]bool

func newPathSet(paths []spec.Path) pathSet {
	set := pathSet{}
	for _, at := range paths {
		set[at.Key()] = true
	}
	return set
}

// covering returns the shortest path of the set at which, or below which, a path lies.
func (s pathSet) covering(at spec.Path) (spec.Path, bool) {
	for depth := range at {
		if s[at[:depth+1].Key()] {
			return at[:depth+1], true
		}
	}
	return nil, false
}
