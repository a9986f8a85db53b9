package adopt

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/internal/hclfile"
)

// folder is the configuration that the new files will join.
type folder struct {
	hasTerraform, requiresProvider, hasProvider bool
	addresses                                   addresses
}

var (
	configurationFile = regexp.MustCompile(`^[^.].*\.(tf|tofu)(\.json)?$`)

	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "terraform"},
		{Type: "provider", LabelNames: []string{"name"}},
		{Type: "resource", LabelNames: []string{"type", "name"}},
	}}
)

// readFolder takes a folder that does not exist for an empty one.
func readFolder(dir string) (*folder, error) {
	f := &folder{addresses: addresses{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && configurationFile.MatchString(entry.Name()) {
			if err := f.read(filepath.Join(dir, entry.Name())); err != nil {
				return nil, fmt.Errorf("reading the configuration that is there: %w", err)
			}
		}
	}
	return f, nil
}

func (f *folder) read(path string) error {
	file, diagnostics, err := hclfile.Read(path)
	if err != nil {
		return err
	}
	if diagnostics.HasErrors() {
		return diagnostics
	}
	content, _, _ := file.Body.PartialContent(fileSchema) // What else is wrong, the CLIs report.
	for _, block := range content.Blocks {
		switch block.Type {
		case "terraform":
			f.hasTerraform = true
			inner, _, _ := block.Body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "required_providers"}}})
			f.requiresProvider = f.requiresProvider || slices.ContainsFunc(inner.Blocks, func(b *hcl.Block) bool { return sets(b, providerName) })
		case "provider":
			f.hasProvider = f.hasProvider || block.Labels[0] == providerName && !sets(block, "alias")
		case "resource":
			f.addresses[block.Labels[0]+"."+block.Labels[1]] = true
		}
	}
	return nil
}

func sets(block *hcl.Block, attribute string) bool {
	content, _, _ := block.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: attribute}}})
	return content.Attributes[attribute] != nil
}

// writeAll makes new files, and takes them away again if it cannot make all.
func writeAll(dir string, files map[string][]byte) (written []string, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		var file *os.File
		if file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err == nil {
			written = append(written, path)
			_, err = file.Write(files[name])
			err = errors.Join(err, file.Close())
		} else if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("%s exists: move it away, or choose another folder", path)
		}
		if err != nil {
			for _, path := range written {
				err = errors.Join(err, os.Remove(path))
			}
			return nil, fmt.Errorf("no file was written, as %w", err)
		}
	}
	return written, nil
}
