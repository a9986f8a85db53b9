package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Report is what an upgrade will do. Its JSON is the output of --format json.
type Report struct {
	// From is the known release that is closest to the cluster.
	From string `json:"from"`
	To   string `json:"to"`
	// Checked counts the applications. Applications are those with findings, worst first.
	Checked      int           `json:"checked"`
	Applications []Application `json:"applications"`
	// Unread says what could not be read, and so is missing from the report.
	Unread []string `json:"unread"`
	// Notes say what else limits the report.
	Notes []string `json:"notes"`
}

// Application is one object with its findings, worst first.
type Application struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// MadeFrom names the application from which the upgrade makes this one. It is empty for one that exists.
	MadeFrom string    `json:"madeFrom,omitempty"`
	Findings []Finding `json:"findings"`
}

// Finding is one thing that the upgrade does to an application.
type Finding struct {
	Severity Severity `json:"severity"`
	Category Category `json:"category"`
	// Rule is the id of a chart rule or a migration, or the keyword of a schema.
	Rule string `json:"rule,omitempty"`
	// Path leads to the value by the spec's keys, and Attribute names it as a configuration does.
	Path      spec.Path `json:"path,omitempty"`
	Attribute string    `json:"attribute,omitempty"`
	Message   string    `json:"message"`

	// Old and New are the two defaults of a field whose default moves, unless it is sensitive.
	Old spec.Value `json:"old,omitempty"`
	New spec.Value `json:"new,omitempty"`
	Pin *Pin       `json:"pin,omitempty"`
	// MayBePinned says that the caller's rights cannot show whether the old default is stored already.
	MayBePinned bool `json:"mayBePinned,omitempty"`
}

// Pin is what to add to an application so that it keeps an old default.
type Pin struct {
	// Within names the list item that it belongs in. It is empty for the resource itself.
	Within    string      `json:"within,omitempty"`
	Terraform string      `json:"terraform,omitempty"`
	Spec      spec.Object `json:"spec"`
}

// Severity says how bad a finding is.
type Severity string

// The severities. All but Info need someone to act or decide.
const (
	DataLoss Severity = "data-loss"
	Failure  Severity = "failure"
	Change   Severity = "change"
	Info     Severity = "info"
)

// severities are worst first.
var severities = []Severity{DataLoss, Failure, Change, Info}

func (s Severity) compare(other Severity) int {
	return cmp.Compare(slices.Index(severities, s), slices.Index(severities, other))
}

// Category says where a finding comes from.
type Category string

// The categories.
const (
	KindRemoved  Category = "kind-removed"
	Refused      Category = "refused"
	Ignored      Category = "ignored"
	DefaultMoves Category = "default-moves"
	Rule         Category = "rule"
	Migration    Category = "migration"
)

// NeedAction counts the applications with a finding that needs someone to act or decide.
func (r *Report) NeedAction() (count int) {
	for _, app := range r.Applications {
		if app.Findings[0].Severity != Info {
			count++
		}
	}
	return count
}

// Text returns the report for people.
func (r *Report) Text() string {
	var text strings.Builder
	line := func(format string, args ...any) {
		// Keys and messages come from the cluster, and must not steer a terminal or start a line.
		text.WriteString(strings.Map(printable, fmt.Sprintf(format, args...)) + "\n")
	}
	for _, app := range r.Applications {
		if app.MadeFrom == "" {
			line("%s %s/%s", app.Kind, app.Namespace, app.Name)
		} else {
			line("%s %s/%s, which the upgrade makes from %s", app.Kind, app.Namespace, app.Name, app.MadeFrom)
		}
		for _, f := range app.Findings {
			line("  %-9s  %s", f.Severity, strings.TrimPrefix(f.Attribute+": "+f.Message, ": "))
			if f.Pin == nil {
				continue
			}
			where := ""
			if f.Pin.Within != "" {
				where = " inside " + f.Pin.Within
			}
			if f.Pin.Terraform != "" {
				line("%13sTo keep it%s: %s", "", where, f.Pin.Terraform)
			}
			line("%13sIn a manifest's spec%s: %s", "", where, spec.Encode(f.Pin.Spec))
		}
		line("")
	}
	for _, note := range slices.Concat(r.Notes, r.Unread) {
		line("%s", note)
	}
	verdict := fmt.Sprintf("%d need action", r.NeedAction())
	if len(r.Unread) > 0 {
		verdict += ", and some could not be read"
	}
	line("From %s to %s: %d applications checked, %s.", r.From, r.To, r.Checked, verdict)
	return text.String()
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
