package check

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// platform is the application kinds of a cluster, a release or a folder.
type platform struct {
	// release names the ledger's release whose chart rules hold here. distance
	// counts the differences between its schemas and these.
	release  string
	distance int
	preview  bool
	folder   bool
	// patch is the version that was asked for, where release only stands in for it.
	patch string
	kinds map[string]*schema
}

// schema is what a platform says of one kind's spec.
type schema struct {
	*spec.Schema
	checker func() *spec.Checker
}

func parseSchema(text json.RawMessage) (*schema, error) {
	parsed, err := spec.ParseSchema(text)
	return &schema{parsed, sync.OnceValue(func() *spec.Checker { return spec.NewChecker(text) })}, err
}

func platformOf(charts []chart.Chart) (*platform, error) {
	p := &platform{kinds: map[string]*schema{}}
	for _, c := range charts {
		var err error
		if p.kinds[c.Kind], err = parseSchema(c.Schema); err != nil {
			return nil, fmt.Errorf("the schema of %s: %w", c.Kind, err)
		}
	}
	return p, nil
}

// recordedPlatforms returns the ledger's releases: final ones by version, then previews.
func recordedPlatforms(l *ledger.Ledger) ([]*platform, error) {
	var all []*platform
	for _, release := range l.Releases() {
		charts, err := l.Charts(release.Name)
		if err != nil {
			return nil, err
		}
		p, err := platformOf(charts)
		if err != nil {
			return nil, err
		}
		p.release, p.preview = release.Name, release.Preview
		all = append(all, p)
	}
	return all, nil
}

func targetPlatform(l *ledger.Ledger, releases []*platform, name string) (*platform, error) {
	if index := slices.IndexFunc(releases, func(p *platform) bool { return p.release == l.Current(name) }); index >= 0 {
		return releases[index], nil
	}
	if _, missing := os.Stat(name); missing != nil {
		return patchPlatform(releases, name)
	}
	charts, err := chart.Read(name)
	if err != nil {
		return nil, err
	}
	p, err := platformOf(charts)
	if err == nil {
		p.folder = true
		p.takeClosest(releases, "")
	}
	return p, err
}

// patchPlatform lets the newest known release of a version's line stand in for it, since patches change few schemas.
func patchPlatform(releases []*platform, version string) (*platform, error) {
	var known []string
	for _, release := range slices.Backward(releases) {
		if semver.Canonical(version) == version && semver.MajorMinor(release.release) == semver.MajorMinor(version) && semver.Compare(release.release, version) <= 0 {
			standIn := *release
			standIn.patch = version
			return &standIn, nil
		}
		known = slices.Insert(known, 0, release.release)
	}
	return nil, fmt.Errorf("--to %.64q is neither a folder nor a release that this cozygen knows: %s, or a later patch of one. "+
		"Name one of those, or clone that release of Cozystack and give its folder", version, strings.Join(known, ", "))
}

// takeClosest finds the release whose schemas differ least, since a tenant cannot
// read the platform's version. Among equals it takes preferred, or else the newest final one.
func (p *platform) takeClosest(releases []*platform, preferred string) {
	fewestMissing := 0
	for index, release := range releases {
		// A missing kind only breaks a tie, since slim installations lack most. One that only p has may be an operator's own.
		distance, missing := 0, 0
		for name, recorded := range release.kinds {
			if served := p.kinds[name]; served != nil {
				distance += differences(served.Schema, recorded.Schema)
			} else {
				missing++
			}
		}
		order := cmp.Or(cmp.Compare(distance, p.distance), cmp.Compare(missing, fewestMissing))
		winsTie := release.release == preferred || !release.preview && p.release != preferred
		if index == 0 || order < 0 || order == 0 && winsTie {
			p.release, p.distance, fewestMissing = release.release, distance, missing
		}
	}
}

// differences counts the fields that only one of two schemas has, and the defaults that differ.
func differences(a, b *spec.Schema) int {
	if a == nil || b == nil {
		return 0
	}
	count := differences(a.Elem, b.Elem)
	if !spec.Identical(a.Default, b.Default) {
		count++
	}
	for key, property := range a.Properties {
		if other, shared := b.Properties[key]; shared {
			count += differences(property, other)
		} else {
			count++
		}
	}
	for key := range b.Properties {
		if _, shared := a.Properties[key]; !shared {
			count++
		}
	}
	return count
}
