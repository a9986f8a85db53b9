package expr

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Finder follows the references of an ordinary object.
type Finder interface {
	// Find returns a whole object: of the referrer's namespace, if its kind has
	// one. An empty group is that of applications. It gives nil and no error
	// only for an object that surely does not exist.
	Find(group, kind, name string) (spec.Object, error)
}

var textsType, objectsType = cel.MapType(cel.StringType, cel.StringType), cel.ListType(objectType)

func objectFunctions() []cel.EnvOption {
	return []cel.EnvOption{
		method("find", 3, cel.OptionalType(objectType), find),
		cel.Function("cronFault", cel.Overload("cronFault", []*cel.Type{cel.StringType}, cel.StringType, cel.UnaryBinding(cronFault))),
		cel.Function("readyCondition", cel.Overload("readyCondition", []*cel.Type{objectType}, textsType, cel.UnaryBinding(readyCondition))),
		cel.Function("isJSONObject", cel.Overload("isJSONObject", []*cel.Type{cel.StringType}, cel.BoolType, cel.UnaryBinding(isJSONObject))),
		cel.Function("openAPIFault", cel.Overload("openAPIFault", []*cel.Type{cel.StringType}, cel.StringType, cel.UnaryBinding(openAPIFault))),
		cel.Function("parseTime", cel.Overload("parseTime", []*cel.Type{cel.StringType}, cel.OptionalType(cel.TimestampType), cel.UnaryBinding(parseTime))),
		cel.Function("oldestFirst", cel.Overload("oldestFirst", []*cel.Type{objectsType}, objectsType, cel.UnaryBinding(oldestFirst))),
		cel.Function("now", cel.Overload("now", nil, cel.TimestampType, cel.FunctionBinding(func(...ref.Val) ref.Val {
			return types.Timestamp{Time: time.Now()}
		}))),
	}
}

// find fails where the cluster does not answer. That leaves a rule silent, unless it guards data.
func find(in *Input, args []string) ref.Val {
	group, kindName, name := args[0], args[1], args[2]
	if in.Finder == nil || in.NamespaceUnknown || name == "" {
		return unknown()
	}
	object, err := in.Finder.Find(group, kindName, name)
	switch {
	case err != nil:
		return types.WrapErr(lookupError{err})
	case object == nil:
		return types.OptionalNone
	}
	return types.OptionalOf(toCEL(object))
}

// readyCondition gives the status, reason and message of an object's Ready
// condition. All are empty if it has none, or one from before the last write.
func readyCondition(value ref.Val) ref.Val {
	object, _ := value.Value().(spec.Object)
	generation, _ := spec.Path{"metadata", "generation"}.Get(object)
	found, _ := spec.Path{"status", "conditions"}.Get(object)
	conditions, _ := found.(spec.List)
	ready := spec.Object{"status": "", "reason": "", "message": ""}
	for _, item := range conditions {
		condition, _ := item.(spec.Object)
		observed := condition["observedGeneration"]
		if condition["type"] == "Ready" && (observed == nil || generation == nil || spec.Identical(observed, generation)) {
			maps.Copy(ready, condition)
		}
	}
	return toCEL(ready)
}

func isJSONObject(text ref.Val) ref.Val {
	value, err := spec.Decode([]byte(text.(types.String)))
	_, isObject := value.(spec.Object)
	return types.Bool(err == nil && isObject)
}

// oldestFirst sorts objects by when they were created, and those of one second by their resource version.
// CEL counts its own sort as quadratic, so a few hundred backups would put a rule over the cost limit.
func oldestFirst(list ref.Val) ref.Val {
	var objects spec.List
	for items := list.(traits.Lister).Iterator(); items.HasNext() == types.True; {
		objects = append(objects, items.Next().Value())
	}
	age := func(item spec.Value) string {
		object, _ := item.(spec.Object)
		return fmt.Sprintf("%s %20s", spec.Member[string](object, "metadata", "creationTimestamp"), spec.Member[string](object, "metadata", "resourceVersion"))
	}
	slices.SortStableFunc(objects, func(a, b spec.Value) int { return strings.Compare(age(a), age(b)) })
	return toCEL(objects)
}

// parseTime reads RFC 3339, and the forms in which Postgres prints a time. Without a zone it is UTC.
func parseTime(text ref.Val) ref.Val {
	for _, zone := range []string{"Z07:00", "Z07", ""} {
		if parsed, err := time.Parse("2006-01-02T15:04:05"+zone, strings.Replace(string(text.(types.String)), " ", "T", 1)); err == nil {
			return types.OptionalOf(types.Timestamp{Time: parsed.UTC()})
		}
	}
	return types.OptionalNone
}

// Standing is the progress of a write to an ordinary object.
type Standing struct {
	Done, Failed bool
	// Text is for people, and may be empty.
	Text string
}

// Progress judges the object in the input. What cannot be evaluated yet, as on
// an object with no status, is neither done nor failed.
func Progress(described *kind.Object, in Input) Standing {
	names := scope{in: &in}
	holds := func(source string) bool { return source != "" && evaluate(source, names) == types.True }
	standing := Standing{Done: described.Done == "" || holds(described.Done)}
	standing.Failed = !standing.Done && holds(described.Failed)
	if described.Progress != "" {
		text, _ := evaluate(described.Progress, names).(types.String)
		standing.Text = string(text)
	}
	return standing
}

// Replaces reports whether the change from the input's Old to its Spec is known to need a new object.
func Replaces(described *kind.Object, in Input) bool {
	return described.ReplaceWhen != "" && evaluate(described.ReplaceWhen, scope{in: &in}) == types.True
}

// CheckObject type-checks the expressions of an ordinary kind.
func CheckObject(described *kind.Object) error {
	problems := typeErrors{checkJob(&described.Job)}
	problems.expect(outputChecker, "done", described.Done, cel.BoolType)
	problems.expect(outputChecker, "failed", described.Failed, cel.BoolType)
	problems.expect(outputChecker, "progress", described.Progress, cel.StringType)
	problems.expect(updateChecker, "replaceWhen", described.ReplaceWhen, cel.BoolType)
	if listing := described.Listing; listing != nil {
		problems.expect(outputChecker, "newest", listing.Newest, cel.StringType)
		for _, filter := range listing.Filters {
			problems.expect(outputChecker, filter.Name, filter.Value, cel.StringType)
		}
	}
	return errors.Join(problems...)
}
