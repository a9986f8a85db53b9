package resolve

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
)

func plain(text string) string { return text }

// sentence ends text, so that more can follow on its line.
func sentence(text string) string {
	text = markdown.OneLine(text)
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}

// sentences joins the parts that are not empty.
func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
