package spec

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// credentialInText matches a private key, a URL with a password, and a password or token among the parameters of a URL or DSN.
var credentialInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY` +
		`|://[^/\s:@]*:[^/\s]+@` +
		`|(?i)(^|[?&;\s])(password|passwd|pwd|token|access_token|api_?key|secret)=[^&;\s]`)
})

// LikelySecrets returns the paths of the values that look like secrets, although
// no attribute is marked sensitive for them. Any string may look so by its text.
// In free-form JSON so may a value by its key, or by the name beside it, as in
// {name: DB_PASSWORD, value: ...}.
func (f *Field) LikelySecrets(value Value) []Path { return f.likelySecrets(nil, value) }

func (f *Field) likelySecrets(at Path, value Value) (paths []Path) {
	if f != nil && f.Sensitive {
		return nil
	}
	switch value := value.(type) {
	case string:
		if credentialInText().MatchString(value) {
			return []Path{at}
		}
	case List:
		for index, item := range value {
			paths = append(paths, f.Child("", item).likelySecrets(at.Child(strconv.Itoa(index)), item)...)
		}
	case Object:
		namesSecret := LooksSecret(Member[string](value, "name")) || LooksSecret(Member[string](value, "key"))
		for _, key := range sortedKeys(value) {
			field := f.Child(key, value[key])
			if field == nil && (LooksSecret(key) || namesSecret && key == "value") && slices.ContainsFunc(leaves(value[key]), mayBeSecret) {
				paths = append(paths, at.Child(key))
			} else {
				paths = append(paths, field.likelySecrets(at.Child(key), value[key])...)
			}
		}
	}
	return paths
}

// mayBeSecret takes a short number for a setting, such as maxTokens: 4096.
func mayBeSecret(value Value) bool {
	number, _ := value.(json.Number)
	return isText(value) || len(number) >= shortestInnerSecret
}

// Importable returns a live spec without the values that were once sent write-only, and without
// its [Field.LikelySecrets]. It also returns the paths that it left out. A list or a JSON attribute
// is left out whole: a configuration that named only the rest of it would delete the secret.
func (f *Field) Importable(live Object, writeOnly []Path) (rest Object, omitted []Path) {
	seen := map[string]bool{}
	for _, at := range slices.Concat(writeOnly, f.LikelySecrets(live)) {
		if _, stored := at.Get(live); !stored || len(at) == 0 {
			continue
		}
		if at = smallestOwnable(f, at, live); !seen[at.Key()] {
			omitted, seen[at.Key()] = append(omitted, at), true
		}
	}
	return Without(live, omitted), omitted
}

// smallestOwnable returns the path of the smallest value that holds at, and that a configuration can leave out.
func smallestOwnable(f *Field, at Path, root Object) Path {
	fields := f.Trace(at, root)
	for depth := 1; depth < len(at); depth++ {
		value, _ := at[:depth].Get(root)
		if _, isList := value.(List); isList || depth <= len(fields) && fields[depth-1].Type == TypeJSON {
			at = at[:depth]
		}
	}
	for len(at) > 1 && len(at) <= len(fields) {
		if field := fields[len(at)-1]; !field.Required || field.Default != "" || field.Sensitive {
			break
		}
		at = at[:len(at)-1]
	}
	return at
}
