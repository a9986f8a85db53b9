package chart

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// readTemplates gives a chart the guards and dependents of the templates in its
// folder, if it has any. They include those of the system package of its name,
// which is the inner release that such a chart hands its values to.
func (t *tree) readTemplates(c *Chart, d definition, folder string) {
	if own := t.templates(folder, false); own != nil {
		inner := t.templates(path.Join("packages/system", path.Base(folder)), false)
		c.Dependents = d.dependents(own, inner)
		c.Guards = t.guards(folder, own, inner)
	}
}

func (t *tree) guards(folder string, own, inner []guard.Template) []guard.Guard {
	for _, subchart := range t.glob(path.Join(folder, "charts", "*")) {
		own = append(own, t.templates(subchart, true)...)
	}
	guards := []guard.Guard{}
	for _, templates := range [][]guard.Template{own, inner} {
		found, err := guard.Find(templates)
		var problems problem.List
		problems.Merge(folder, err)
		for _, p := range problems {
			p.File = t.osPath(p.File)
			t.problems.Add(p)
		}
		guards = append(guards, found...)
	}
	slices.SortFunc(guards, guard.Compare)
	return guards
}

// templates returns the files below a chart's templates folder, if it has one.
func (t *tree) templates(folder string, library bool) []guard.Template {
	root := path.Join(folder, "templates")
	if info, err := fs.Stat(t.files, root); err != nil || !info.IsDir() {
		return nil
	}
	var templates []guard.Template
	// The walk goes on past each problem, so it returns no error.
	_ = fs.WalkDir(t.files, root, func(name string, entry fs.DirEntry, err error) error {
		// Helm leaves out hidden files, such as an editor's.
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			var text []byte
			text, err = t.read(name)
			templates = append(templates, guard.Template{Name: name, Text: string(plainText(text)), Library: library})
		}
		t.problems.Merge(t.osPath(name), err)
		return nil
	})
	return templates
}
