package problem_test

import (
	"errors"
	"fmt"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

func TestListIsSortedAndHasNoRepeats(t *testing.T) {
	var list problem.List
	list.Merge("a", nil)
	if err := list.Err(); err != nil {
		t.Fatalf("an empty list gave %v", err)
	}
	list.Addf("b", 10, "x.y", "is %s", "late")
	list.Addf("b", 10, "x.y", "is late")
	list.Merge("b", problem.Problem{Line: 9, Column: 3, Message: "early"})
	list.Merge("a", errors.New("plain"))
	list.Merge("a", fmt.Errorf("wrapped: %w", problem.List{{File: "c", Message: "own file"}}))
	want := "a: plain\nb:9:3: early\nb:10: x.y: is late\nc: own file"
	if got := list.Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFromYAMLKeepsEachLine(t *testing.T) {
	var into struct{ A, B int }
	var list problem.List
	if !errors.As(problem.FromYAML(yaml.Unmarshal([]byte("a: x\n\nb: y\n"), &into)), &list) ||
		len(list) != 2 || list[0].Line != 1 || list[1].Line != 3 {
		t.Errorf("got %v, want problems on lines 1 and 3", list)
	}
}
