package kube

import (
	"errors"
	"strings"
	"testing"
)

func TestSplitListKeepsEachItemsText(t *testing.T) {
	const a, b = `{"metadata":{"name":"a"},"items":["]"]}`, "{\n\"metadata\": {\"name\": \"b\"}}"
	for reply, want := range map[string]string{
		`{"kind":"items","items":[` + a + `,` + b + `],"metadata":{"items":[1]}}`: "a " + a + "|b " + b,
		" { \"items\" : [\r\n\t" + a + " ,\n " + b + "\n] }\n":                    "a " + a + "|b " + b,
		`{"items":[]}`:   "",
		`{"items":null}`: "",
		`{}`:             "",
	} {
		items, err := splitList([]byte(reply))
		var got []string
		for _, item := range items {
			got = append(got, item.Metadata.Name+" "+string(item.text))
		}
		if err != nil || strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, %v", reply, got, err)
		}
	}
}

func TestSplitListRefusesWhatIsNoWholeList(t *testing.T) {
	const whole = `{"kind":"List","items":[{"metadata":{"name":"a"}},{}],"metadata":{}}`
	replies := []string{`[]`, `<html>`, `{"items":{}}`, `{"items":"x"}`, `{"items":[1]}`, `{"items":[{} {}]}`, `{"items"[]}`}
	for length := range whole {
		replies = append(replies, whole[:length])
	}
	for _, reply := range replies {
		if items, err := splitList([]byte(reply)); !errors.Is(err, errUnreadable) {
			t.Errorf("%s: got %v, %v", reply, items, err)
		}
	}
}
