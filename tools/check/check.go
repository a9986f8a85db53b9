// Package check says what an upgrade of the platform will do to each
// application of a cluster. It only reads the cluster.
//
// It holds each stored spec against two platforms: the cluster as it is, and
// the release that it will run. What is wrong on both is no news, and is left out.
package check

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/mod/semver"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
)

// progressStep is how many applications are checked between two lines of progress.
const progressStep = 500

// Options say what to check.
type Options struct {
	Client *kube.Client
	// To is a release of the ledger, or else a folder with upstream's tree.
	To string
	// Namespace is empty for all that the caller may see.
	Namespace string

	Ledger *ledger.Ledger
	// Kinds are those that the provider has types for, with their rules.
	Kinds []*kind.Kind
	// Overrides is the folder of that name, which holds the migrations.
	Overrides fs.FS
	// Progress gets a line for each step.
	Progress io.Writer
}

// Run fails only if it can check nothing. What it could not read is in the report.
func Run(ctx context.Context, options Options) (*Report, error) {
	if options.Namespace != "" && len(validation.IsDNS1123Label(options.Namespace)) > 0 {
		return nil, fmt.Errorf("%.64q is not the name of a namespace, such as tenant-root", options.Namespace)
	}
	migrations, err := loadMigrations(options.Overrides, options.Kinds)
	if err != nil {
		return nil, err
	}
	releases, err := recordedPlatforms(options.Ledger)
	if err != nil {
		return nil, err
	}
	target, err := targetPlatform(options.Ledger, releases, options.To)
	if err != nil {
		return nil, err
	}
	found, err := readCluster(ctx, options)
	if err != nil {
		return nil, err
	}
	found.platform.takeClosest(releases, target.release)

	if from := found.platform.release; semver.IsValid(target.release) && semver.Compare(target.release, from) < 0 && !target.folder {
		return nil, fmt.Errorf("%s is older than %s, which the cluster runs. Only an upgrade can be checked", options.To, from)
	}
	if target.patch != "" && target.release == found.platform.release {
		target.kinds = found.platform.kinds // The cluster may be on a later patch than the recorded schemas.
	}
	u := newUpgrade(ctx, options, found, target, migrations)
	report := &Report{From: found.platform.release, To: options.To, Unread: found.unread, Applications: []Application{}}
	results := make([][]Application, len(u.applications))
	var checked atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for index, app := range u.applications {
		group.Go(func() error {
			results[index] = u.judge(app)
			if count := checked.Add(1); count%progressStep == 0 {
				u.progress.printf("Checked %d of %d applications", count, len(results))
			}
			return context.Cause(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	for _, result := range slices.Concat(results...) {
		if len(result.Findings) > 0 {
			slices.SortStableFunc(result.Findings, func(a, b Finding) int { return a.Severity.compare(b.Severity) })
			report.Applications = append(report.Applications, result)
		}
	}
	slices.SortFunc(report.Applications, func(a, b Application) int {
		return cmp.Or(a.Findings[0].Severity.compare(b.Findings[0].Severity),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	report.Checked, report.Notes = len(u.applications), u.notes(report)
	failed, forbidden := u.others.failures()
	if report.Unread = append(report.Unread, failed...); len(forbidden) > 0 {
		report.Notes = append(report.Notes, "Not checked: the chart rules that look at what you may not list: "+strings.Join(forbidden, ", ")+".")
	}
	return report, nil
}

// notes say what limits the report.
func (u *upgrade) notes(report *Report) []string {
	notes := []string{}
	if u.current.distance > 0 {
		notes = append(notes, fmt.Sprintf("The cluster runs no release that this cozygen knows. "+
			"Its own schemas were used, with the chart rules of the closest release, %s.", u.current.release))
	}
	switch {
	case u.target.folder:
		notes = append(notes, fmt.Sprintf("The folder's schemas were used, with the chart rules of the closest release, %s. "+
			"Its templates were not read.", u.target.release))
	case u.target.patch != "":
		notes = append(notes, fmt.Sprintf("The schemas of %s are not recorded, so those of the %s line were used, with the migrations and rules up to %[1]s. "+
			"To see its own defaults and fields, give --to a clone of its tag.", u.target.patch, semver.MajorMinor(u.target.patch)))
	case u.target.preview:
		notes = append(notes, fmt.Sprintf("%s is a preview, and not one of upstream's tags. The real release may differ.", u.target.release))
	}
	if slices.ContainsFunc(report.Applications, func(app Application) bool {
		return slices.ContainsFunc(app.Findings, func(f Finding) bool { return f.MayBePinned })
	}) {
		notes = append(notes, "You may not read HelmReleases, and only they tell a value that is set to today's default from one that is unset. "+
			"Where you have set such a value, it will not move, although it is listed.")
	}
	for _, name := range u.unknownKinds {
		notes = append(notes, fmt.Sprintf("Not checked: the applications of kind %s, which no known release has. "+
			"An operator's own catalog does not change with the platform.", name))
	}
	return notes
}
