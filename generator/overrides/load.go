package overrides

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// Folder starts the file name in every message.
const Folder = "overrides"

const commonFile = "_common"

var (
	// Editors and archivers leave hidden files with the same extension.
	yamlFile  = regexp.MustCompile(`(?i)^([^.].*)\.ya?ml$`)
	yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
)

// Load reads the YAML files at the root of fsys and in [ObjectsFolder]. Mistakes
// in them come all at once, as a [problem.List].
func Load(fsys fs.FS) (*Set, error) {
	var problems problem.List
	set, err := loadFolder(fsys, "", &problems)
	if err != nil {
		return nil, fmt.Errorf("reading the overrides: %w", err)
	}
	for _, file := range set.Kinds {
		if file.Object != nil {
			problems.Addf(file.File, file.Object.Line, "object", "only a file in %s/%s/ may have this key", Folder, ObjectsFolder)
		}
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return set, nil
}

// loadFolder reads the root, which is "", or a folder with a slash after it.
func loadFolder(fsys fs.FS, folder string, problems *problem.List) (*Set, error) {
	entries, err := fs.ReadDir(fsys, cmp.Or(strings.TrimSuffix(folder, "/"), "."))
	if err != nil {
		return nil, err
	}
	set := &Set{}
	files := map[string]string{}
	for _, entry := range entries {
		if folder == "" && entry.Name() == ObjectsFolder && entry.IsDir() {
			if set.Objects, err = loadFolder(fsys, ObjectsFolder+"/", problems); err != nil {
				return nil, err
			}
		}
		match := yamlFile.FindStringSubmatch(entry.Name())
		if match == nil || entry.IsDir() {
			continue
		}
		root := node{Source: Source{File: Folder + "/" + folder + entry.Name()}, problems: problems}
		content, err := fs.ReadFile(fsys, folder+entry.Name())
		if err != nil {
			root.fail("%v", err)
			continue
		}
		root, ok := root.parse(content)
		switch common := strings.EqualFold(match[1], commonFile); {
		case !ok:
		case !common && strings.HasPrefix(match[1], "_") && !root.has("kind"):
			root.object(keys{"ruleSets": set.Common.readRuleSets})
		default:
			set.read(root, common, files)
		}
	}
	return set, nil
}

// read adds a file to the set. Files holds the one that speaks of each subject.
func (s *Set) read(root node, common bool, files map[string]string) {
	subject := "what kinds share"
	if common {
		root.object(s.Common.keys())
	} else {
		file := &Kind{}
		root.require(root.object(file.keys()), "kind")
		if file.Name == "" {
			return
		}
		s.Kinds = append(s.Kinds, file)
		subject, root.Source = "kind "+file.Name, file.Source
	}
	if first, seen := files[subject]; seen {
		root.fail("a second file for %s; the first is %s", subject, first)
		return
	}
	files[subject] = root.File
}

// parse returns the file's one document. An empty file holds an empty value.
func (n node) parse(content []byte) (node, bool) {
	root := n.child(&yaml.Node{}, 1, "")
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return root, true
		}
		if err != nil {
			message := err.Error()
			if match := yamlError.FindStringSubmatch(message); match != nil {
				n.Line, _ = strconv.Atoi(match[1]) // zero where the parser names no line
				message = strings.TrimPrefix(message, match[0])
			}
			if strings.Contains(message, "cannot start any token") {
				message += "; indent with spaces, not tabs, and quote text that starts with a symbol"
			}
			if bytes.ContainsRune(content, '\u00a0') {
				message += "; the file has a no-break space, which YAML does not take for a space"
			}
			n.fail("broken YAML: %s", message)
			return root, false
		}
		value := document.Content[0]
		if value.ShortTag() == "!!null" {
			continue
		}
		if !root.yaml.IsZero() {
			n.child(value, value.Line, "").fail("a second YAML document; a file holds one")
			return root, false
		}
		root = n.child(value, value.Line, "")
	}
}
