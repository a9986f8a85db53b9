package verify

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// libraries is where a tree keeps the charts that others link to.
const libraries = "packages/library"

// stagedChart is a copy of a chart that renders with no cluster. It lies inside
// an umbrella chart, which has it under [batchSize] aliases.
type stagedChart struct {
	dir, umbrella string
	// digest identifies the copy's content.
	digest string
}

// stage copies the chart in a folder of tree to a new folder in scratch.
func stage(tree fs.FS, folder string, finds map[string]spec.Object, scratch string) (*stagedChart, error) {
	var header struct{ Name, Version string }
	text, err := fs.ReadFile(tree, path.Join(folder, "Chart.yaml"))
	if err == nil {
		err = yaml.Unmarshal(text, &header)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is no whole chart, and Helm needs its templates: %w", folder, err)
	}
	umbrella, err := os.MkdirTemp(scratch, "chart")
	if err != nil {
		return nil, err
	}
	staged := &stagedChart{umbrella: umbrella, dir: filepath.Join(umbrella, "charts", "copy")}
	c := copier{tree: tree, finds: finds, digest: sha256.New()}
	if err := c.copy(folder, staged.dir); err != nil {
		return nil, err
	}
	staged.digest = fmt.Sprintf("%x", c.digest.Sum(nil))

	var dependencies spec.List
	for index := range batchSize {
		dependencies = append(dependencies, spec.Object{"name": header.Name, "version": header.Version, "alias": alias(index), "condition": "on." + alias(index)})
	}
	description := spec.Encode(spec.Object{"apiVersion": "v2", "name": "batch", "version": "0.0.0", "dependencies": dependencies})
	return staged, os.WriteFile(filepath.Join(umbrella, "Chart.yaml"), []byte(description), 0o600)
}

type copier struct {
	tree   fs.FS
	finds  map[string]spec.Object
	digest hash.Hash
}

// copy follows no link, since one could lead out of the tree. A link to a
// library gets the library of that name, as on the platform.
func (c copier) copy(folder, to string) error {
	return fs.WalkDir(c.tree, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative := strings.TrimPrefix(name, folder)
		target := filepath.Join(to, filepath.FromSlash(relative))
		switch {
		case entry.IsDir():
			return os.MkdirAll(target, 0o700)
		case path.Dir(relative) == "/charts" && path.Dir(folder) != libraries && c.hasLibrary(entry.Name()):
			return c.copy(path.Join(libraries, entry.Name()), target)
		case !entry.Type().IsRegular():
			return nil
		}
		text, err := fs.ReadFile(c.tree, name)
		if err != nil {
			return err
		}
		if strings.HasPrefix(relative, "/templates/") {
			text = lookupCall.ReplaceAllFunc(text, c.answer)
		}
		fmt.Fprintf(c.digest, "%q %q", name, text)
		return os.WriteFile(target, text, 0o600)
	})
}

func (c copier) hasLibrary(name string) bool {
	info, err := fs.Lstat(c.tree, path.Join(libraries, name))
	return err == nil && info.IsDir()
}

var lookupCall = regexp.MustCompile(`\blookup\s+"[^"]*"\s+"(\w+)"`)

// answer makes a lookup find an object: "or" gives it, and takes the call's other arguments.
func (c copier) answer(call []byte) []byte {
	object, found := c.finds[string(lookupCall.FindSubmatch(call)[1])]
	if !found {
		return call
	}
	return []byte("or (fromJson " + strconv.Quote(spec.Encode(object)) + ")")
}
