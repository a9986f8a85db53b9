package bump_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// TestMain lets the test binary stand in for gh and for make, by its name.
func TestMain(m *testing.M) {
	var err error
	switch filepath.Base(os.Args[0]) {
	case "gh":
		err = gh(os.Args[1:])
	case "make":
		err = makeTarget(os.Args[1])
	default:
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// makeTarget folds a release in, counts what verifying has to go on, or leaves a file behind as tests may.
func makeTarget(target string) error {
	switch {
	case os.Getenv("GH_TOKEN") != "":
		return errors.New("make was given the token")
	case target == "generate":
		return fold(".", os.Getenv("COZYSTACK"), os.Getenv("RELEASE"))
	case target == "generate-all":
		return generateAll()
	case target == "verify":
		templates, err := os.ReadDir(filepath.Join(os.Getenv("COZYSTACK"), "packages/apps/a/templates"))
		recorded, _ := os.ReadFile("schemas/a.yaml")
		fmt.Printf("## Verified %s: %d templates, %d guards\n", os.Getenv("RELEASE"), len(templates), strings.Count(string(recorded), "wording:"))
		return err
	}
	return os.WriteFile("litter", nil, 0o600)
}

func fold(root, tree, release string) error {
	folder := filepath.Join(root, "schemas")
	l, errLoad := ledger.Load(os.DirFS(folder))
	read, errRead := changes.ReadTree(release, tree)
	if err := errors.Join(errLoad, errRead, os.MkdirAll(folder, 0o750)); err != nil {
		return err
	}
	err := errors.Join(l.Fold(release, read.Applications()), l.FoldObjects(release, read.Objects()))
	for name, text := range l.Files() {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), text, 0o600))
	}
	return err
}

// hub is what the stand-in for gh remembers, in the file that HUB names.
type hub struct {
	Requests []request
	// Down makes every write fail.
	Down bool
}

type request struct {
	Number                               int
	State, Title, Body, Base, HeadRefOid string
	IsDraft                              bool
}

func loadHub() (h hub, err error) {
	text, err := os.ReadFile(os.Getenv("HUB"))
	return h, errors.Join(err, json.Unmarshal(text, &h))
}

func (h hub) save() error {
	text, err := json.Marshal(h)
	return errors.Join(err, os.WriteFile(os.Getenv("HUB"), text, 0o600))
}

func gh(args []string) error {
	verb, args, number := strings.Join(args[:2], " "), args[2:], 0
	if verb == "pr edit" || verb == "pr ready" {
		number, _ = strconv.Atoi(args[0])
		args = args[1:]
	}
	flags := flag.NewFlagSet("gh", flag.ExitOnError)
	head, base, title := flags.String("head", "", ""), flags.String("base", "", ""), flags.String("title", "", "")
	for _, name := range []string{"state", "json", "body-file"} {
		flags.String(name, "", "")
	}
	draft, undo := flags.Bool("draft", false, ""), flags.Bool("undo", false, "")
	errFlags := flags.Parse(args)
	body, errBody := io.ReadAll(os.Stdin)
	h, err := loadHub()
	switch {
	case errors.Join(errFlags, errBody, err) != nil:
		return errors.Join(errFlags, errBody, err)
	case verb == "pr list":
		return json.NewEncoder(os.Stdout).Encode(h.Requests)
	case h.Down:
		return errors.New("HTTP 502")
	case verb == "pr ready":
		h.Requests[number-1].IsDraft = *undo
	case verb == "pr edit":
		h.Requests[number-1].Title, h.Requests[number-1].Body = *title, string(body)
	case verb != "pr create" || exec.Command("git", "ls-remote", "--exit-code", "origin", *head).Run() != nil:
		return fmt.Errorf("%s: no such command or branch", verb)
	default:
		h.Requests = append(h.Requests, request{Number: len(h.Requests) + 1, State: "OPEN", Title: *title, Body: string(body), Base: *base, IsDraft: *draft})
	}
	return h.save()
}
