package check

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// migrationsFolder is below the overrides. docs/maintainers/upgrades.md describes its files.
const migrationsFolder = "upgrades"

// migration is one thing that an upgrade does to the applications of a kind, and that no schema or rule shows.
type migration struct {
	ID, Kind, Since string
	Each, At        string
	When            string
	Severity        Severity
	Message, Detail string
	Explains        []string
	Stores          string
	Creates         struct{ Kind, Specs string }

	condition       *expr.Rules
	stores, creates *expr.Output
}

// loadMigrations reports all mistakes at once, as a [problem.List].
func loadMigrations(overrides fs.FS, kinds []*kind.Kind) ([]*migration, error) {
	entries, err := fs.ReadDir(overrides, migrationsFolder)
	if err != nil {
		return nil, fmt.Errorf("reading the migrations: %w", err)
	}
	var all []*migration
	var problems problem.List
	for _, entry := range entries {
		if extension := strings.ToLower(path.Ext(entry.Name())); entry.Name()[0] == '.' || extension != ".yaml" && extension != ".yml" {
			continue
		}
		name := path.Join(migrationsFolder, entry.Name())
		found, err := decodeMigrations(overrides, name)
		problems.Merge(path.Join("overrides", name), err)
		for _, m := range found {
			if err := m.prepare(kinds); err != nil {
				problems.Addf(path.Join("overrides", name), 0, m.Kind+" "+m.ID, "%v", err)
			}
		}
		all = append(all, found...)
	}
	return all, problems.Err()
}

func decodeMigrations(overrides fs.FS, name string) ([]*migration, error) {
	text, err := fs.ReadFile(overrides, name)
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	var found []*migration
	if err := decoder.Decode(&found); err != nil && !errors.Is(err, io.EOF) {
		return nil, problem.FromYAML(err)
	}
	return slices.DeleteFunc(found, func(m *migration) bool { return m == nil }), nil
}

func (m *migration) prepare(kinds []*kind.Kind) error {
	find := func(name string) int {
		return slices.IndexFunc(kinds, func(k *kind.Kind) bool { return k.Object == nil && k.Name == name })
	}
	switch {
	case m.ID == "" || m.Message == "":
		return errors.New("id and message are required")
	case !semver.IsValid(m.Since):
		return errors.New("since must be a version, such as v1.7.0")
	case find(m.Kind) < 0:
		return fmt.Errorf("kind: no release has the application kind %q", m.Kind)
	case m.Creates.Kind+m.Creates.Specs != "" && (find(m.Creates.Kind) < 0 || m.Creates.Specs == ""):
		return errors.New("creates needs specs, and a kind that some release has")
	case !slices.Contains(severities, m.Severity):
		return fmt.Errorf("severity must be one of %v", severities)
	}
	fields := kinds[find(m.Kind)].Spec()
	for _, text := range append([]string{strings.Trim(m.Each+"."+m.At, ".")}, m.Explains...) {
		if at := splitPath(text); len(fields.Trace(at, nil)) < len(at) {
			return fmt.Errorf("%s is no field of %s", text, m.Kind)
		}
	}

	// A rule reports the values that break it, so the condition is turned around.
	rule := kind.Rule{ID: m.ID, Each: splitPath(m.Each), At: splitPath(m.At), Require: "!(" + cmp.Or(m.When, "true") + ")", Message: m.Message, Detail: m.Detail}
	stores, creates := kind.Output{When: m.When, Value: cmp.Or(m.Stores, "{}")}, kind.Output{When: m.When, Value: cmp.Or(m.Creates.Specs, "{}")}
	if m.Each != "" {
		if m.Stores+m.Creates.Specs != "" {
			return errors.New("each does not go with stores or creates")
		}
		stores.When, creates.When = "", ""
	}
	m.condition, m.stores, m.creates = expr.NewRules([]kind.Rule{rule}), expr.NewOutput(stores), expr.NewOutput(creates)
	return errors.Join(expr.CheckRule(rule), expr.CheckOutput(stores), expr.CheckOutput(creates))
}

func splitPath(text string) spec.Path {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '.' })
}

// matches returns the places in a spec that the migration is about.
func (m *migration) matches(in expr.Input) []expr.Violation {
	return m.condition.Check(kind.OnWrite, expr.AnyRelease, in)
}

// explains reports whether the migration's message, given for the value at matched, also covers a path.
func (m *migration) explains(at, matched spec.Path) bool {
	if m.Each != "" && !at.HasPrefix(matched[:min(len(matched), len(splitPath(m.Each)))]) {
		return false
	}
	return slices.ContainsFunc(m.Explains, func(text string) bool {
		pattern := splitPath(text)
		return len(at) >= len(pattern) && at[:len(pattern)].Matches(pattern)
	})
}

// storedValues returns what the migration stores where the spec has no value.
// Like a rule, it is silent on a spec of another shape than it expects.
func (m *migration) storedValues(in expr.Input) spec.Object {
	value, _ := m.stores.Eval(in)
	values, _ := value.(spec.Object)
	return values
}

// createdSpecs returns the specs of the applications that the migration makes, by name.
func (m *migration) createdSpecs(in expr.Input) map[string]spec.Object {
	value, _ := m.creates.Eval(in)
	byName, _ := value.(spec.Object)
	specs := map[string]spec.Object{}
	for name := range byName {
		for _, layer := range spec.Member[spec.List](byName, name) {
			values, _ := layer.(spec.Object)
			specs[name] = overlay(specs[name], values)
		}
	}
	return specs
}
