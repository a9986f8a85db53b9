//nolint:unused // It cannot see that generic methods are called through a constraint.
package codec

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The suffixes of a secret's write-only attribute, and of that attribute's version.
const (
	WriteOnlySuffix = "_wo"
	VersionSuffix   = "_wo_version"
)

// HasWriteOnly reports whether a type is an object with a write-only attribute, at any depth of objects.
func HasWriteOnly(of tftypes.Type) bool {
	object, _ := of.(tftypes.Object)
	for name, member := range object.AttributeTypes {
		if strings.HasSuffix(name, VersionSuffix) || HasWriteOnly(member) {
			return true
		}
	}
	return false
}

// Secret is a sensitive attribute with its write-only form and the version
// of that. It is known as soon as one of the three is.
type Secret[T Value[T]] struct {
	Presence
	Plain, WriteOnly T
	Version          String
}

// ReadSecret fills a field from the attribute of that name and its write-only form.
func ReadSecret[T Value[T]](in Reader, name string, field *Secret[T]) {
	Read(in, name, &field.Plain)
	Read(in, name+WriteOnlySuffix, &field.WriteOnly)
	Read(in, name+VersionSuffix, &field.Version)
	field.Presence = max(field.Plain.presence(), field.writeOnlyPresence())

	other := name + VersionSuffix
	if field.WriteOnly.presence() == Known {
		other = name + WriteOnlySuffix
	}
	in.Conflict(name, field.Plain.presence(), other, field.writeOnlyPresence())
}

// WriteSecret gives a field to the attribute of that name and its write-only form. The
// write-only one is always null.
func WriteSecret[T Value[T]](out Writer, name string, field Secret[T]) {
	var null T
	Write(out, name, field.Plain)
	Write(out, name+WriteOnlySuffix, null)
	Write(out, name+VersionSuffix, field.Version)
}

func (s Secret[T]) writeOnlyPresence() Presence {
	return max(s.WriteOnly.presence(), s.Version.Presence)
}

func (s Secret[T]) unknown() Secret[T] { return Secret[T]{Presence: Unknown, Plain: s.Plain.unknown()} }

func (Secret[T]) fromJSON(value spec.Value) Secret[T] {
	if secret, ok := value.(spec.WriteOnly); ok {
		return Secret[T]{Presence: Known, Version: flatten[String](secret.Version)}
	}
	plain := flatten[T](value)
	return Secret[T]{Presence: plain.presence(), Plain: plain}
}

func (s Secret[T]) toJSON() spec.Value {
	if s.writeOnlyPresence() > s.Plain.presence() {
		return spec.WriteOnly{Version: expand(s.Version), Secret: expand(s.WriteOnly)}
	}
	return expand(s.Plain)
}

// unknownJSON keeps a key write-only while its write-only attributes are unknown.
func (s Secret[T]) unknownJSON() spec.Value { return s.toJSON() }
