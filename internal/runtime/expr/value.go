package expr

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// adapter converts the children of a map or list as an expression reaches them.
type adapter struct{}

func (adapter) NativeToValue(value spec.Value) ref.Val { return toCEL(value) }

func toCEL(value spec.Value) ref.Val {
	switch value := value.(type) {
	case spec.Unknown, spec.WriteOnly:
		return unknown()
	case json.Number:
		if integer, err := value.Int64(); err == nil {
			return types.Int(integer)
		}
		number, _ := value.Float64() // out of range is an infinity
		return types.Double(number)
	case spec.Object:
		return types.NewStringInterfaceMap(adapter{}, value)
	case spec.List:
		// CEL's `in` takes an unknown item for a mismatch.
		if slices.ContainsFunc(value, isUnknown) {
			return unknown()
		}
		return types.NewDynamicList(adapter{}, value)
	}
	return types.DefaultTypeAdapter.NativeToValue(value)
}

func isUnknown(value spec.Value) bool {
	_, ok := value.(spec.Unknown)
	return ok
}

func unknown() ref.Val { return types.NewUnknown(0, nil) }

func fromCEL(value ref.Val) (spec.Value, error) {
	switch value := value.(type) {
	case *types.Unknown:
		return spec.Unknown{}, nil
	case types.Null:
		return nil, nil
	case types.Bool, types.String:
		return value.Value(), nil
	case types.Int:
		return json.Number(strconv.FormatInt(int64(value), 10)), nil
	case types.Double:
		if number := float64(value); !math.IsInf(number, 0) && !math.IsNaN(number) {
			return json.Number(strconv.FormatFloat(number, 'f', -1, 64)), nil
		}
	case *types.Optional:
		if !value.HasValue() {
			return nil, nil
		}
		return fromCEL(value.GetValue())
	case traits.Mapper:
		return objectFromCEL(value)
	case traits.Lister:
		return listFromCEL(value)
	}
	return nil, fmt.Errorf("this %s has no JSON form", value.Type().TypeName())
}

func objectFromCEL(entries traits.Mapper) (spec.Value, error) {
	object := spec.Object{}
	for keys := entries.Iterator(); keys.HasNext() == types.True; {
		key := keys.Next()
		name, ok := key.(types.String)
		if !ok {
			return nil, fmt.Errorf("a map has a key of type %s", key.Type().TypeName())
		}
		child, err := fromCEL(entries.Get(key))
		if err != nil {
			return nil, err
		}
		object[string(name)] = child
	}
	return object, nil
}

func listFromCEL(items traits.Lister) (spec.Value, error) {
	list := spec.List{}
	for next := items.Iterator(); next.HasNext() == types.True; {
		item, err := fromCEL(next.Next())
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, nil
}
