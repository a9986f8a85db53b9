// Package guard finds where a chart's templates refuse their values: each call
// of fail and of required.
//
// A guard is known by a digest of what decides whether it fires: the conditions
// around it, with each variable and included template replaced by its own
// digest. So layout, comments, the names of variables and the wording of the
// message do not count, and none of the chart's text is kept.
package guard

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// Guard is one call of fail or required.
type Guard struct {
	// Template is the name of the file.
	Template string
	// Digest identifies when the guard fires.
	Digest string
	// Wording is a digest of the message, by which a guard is recognised after it changed.
	Wording string
	// Line is zero in the ledger, where it would change with every edit above it.
	Line int
}

// Template is one file of a chart.
type Template struct {
	Name, Text string
	// Library marks a file of a subchart, whose guards count only where the chart includes them.
	Library bool
}

// digestLength keeps a digest short enough to type, and apart from a kind's others.
const digestLength = 10

var digestForm = regexp.MustCompile(fmt.Sprintf(`^[0-9a-f]{%d}$`, digestLength))

// IsDigest reports whether text has the form of a guard's digest.
func IsDigest(text string) bool { return digestForm.MatchString(text) }

// Place names a template, and a line of it unless that is zero.
func Place(template string, line int) string {
	if line == 0 {
		return template
	}
	return template + ":" + strconv.Itoa(line)
}

// Compare orders guards by template and digest.
func Compare(a, b Guard) int {
	return cmp.Or(cmp.Compare(a.Template, b.Template), cmp.Compare(a.Digest, b.Digest))
}

// ComparePlaces orders guards by template and line.
func ComparePlaces(a, b Guard) int {
	return cmp.Or(cmp.Compare(a.Template, b.Template), a.Line-b.Line)
}

// Find returns the guards of one chart, in the order of [Compare]. Calls in one
// file that fire under the same conditions are one guard. The error lists each
// template that does not parse.
func Find(templates []Template) ([]Guard, error) {
	c := chart{named: map[string]*body{}}
	var problems problem.List
	for _, template := range templates {
		problems.Merge(template.Name, c.add(template))
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	for _, b := range c.bodies {
		if b.rendered {
			c.reach(b)
		}
	}
	var guards []Guard
	for _, b := range c.bodies {
		if b.file.Library && !b.reached {
			continue
		}
		for _, found := range c.walk(b).calls {
			guards = append(guards, Guard{
				Template: b.file.Name,
				// A helper's guard changes when the chart starts or stops including it.
				Digest:  sum(found.when, strconv.FormatBool(b.reached))[:digestLength],
				Wording: sum(found.message)[:digestLength],
				Line:    b.file.line(found.at),
			})
		}
	}
	slices.SortStableFunc(guards, func(a, b Guard) int { return cmp.Or(Compare(a, b), a.Line-b.Line) })
	return slices.CompactFunc(guards, func(a, b Guard) bool { return Compare(a, b) == 0 }), nil
}

// chart is the parsed templates of one chart.
type chart struct {
	bodies []*body
	named  map[string]*body
}

// file is a template with the offsets of its line ends.
type file struct {
	Template
	lineEnds []int
}

func (f *file) line(at parse.Pos) int {
	before, _ := slices.BinarySearch(f.lineEnds, int(at))
	return before + 1
}

// body is a file's own text, or one define of it.
type body struct {
	file *file
	root *parse.ListNode
	// rendered says that Helm runs it, and reached that it is that or is included from there.
	rendered, reached bool
	walked            *walker
}

var syntaxError = regexp.MustCompile(`(?s)^template: .*?:([0-9]+): (.*)`)

func (c *chart) add(template Template) error {
	tree, trees := parse.New(template.Name), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(template.Text, "", "", trees); err != nil {
		if match := syntaxError.FindStringSubmatch(err.Error()); match != nil {
			line, _ := strconv.Atoi(match[1])
			return problem.Problem{Line: line, Message: "invalid template: " + match[2]}
		}
		return err
	}
	f := &file{Template: template}
	for offset, character := range template.Text {
		if character == '\n' {
			f.lineEnds = append(f.lineEnds, offset)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		isPartial := strings.HasPrefix(path.Base(template.Name), "_")
		b := &body{file: f, root: trees[name].Root, rendered: name == template.Name && !isPartial}
		c.bodies = append(c.bodies, b)
		// As in Helm, a chart's own define wins over a subchart's.
		if c.named[name] == nil || !template.Library {
			c.named[name] = b
		}
	}
	return nil
}

func (c *chart) reach(b *body) {
	if b.reached {
		return
	}
	b.reached = true
	for _, included := range c.walk(b).includes {
		c.reach(included)
	}
}

// walk reads a body once. One that includes itself sees what was read of it so far.
func (c *chart) walk(b *body) *walker {
	if b.walked == nil {
		b.walked = &walker{chart: c}
		b.walked.list(b.root, newScope())
	}
	return b.walked
}

// sum is a digest of its parts, in their order.
func sum(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}
