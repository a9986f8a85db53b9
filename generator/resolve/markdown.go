package resolve

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// markup is what Markdown, HTML or a site's templates could take for their own.
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#{}$]|^[-+=]")
	// listNumber would start an ordered list.
	listNumber = regexp.MustCompile(`^([0-9]+)([.)])`)
	blanks     = regexp.MustCompile(`[\pZ\p{Cc}\p{Cf}]+`)
	controls   = regexp.MustCompile(`[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]`)
)

// escape turns any text into one line of Markdown that shows just that text.
func escape(text string) string {
	return listNumber.ReplaceAllString(markup.ReplaceAllString(oneLine(text), `\$0`), `$1\$2`)
}

// code turns any text into a code span.
func code(text string) string {
	text = controls.ReplaceAllString(text, " ")
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

func plain(text string) string { return text }

func oneLine(text string) string {
	return strings.TrimSpace(blanks.ReplaceAllString(text, " "))
}

// sentence ends text, so that more can follow on its line.
func sentence(text string) string {
	text = oneLine(text)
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
