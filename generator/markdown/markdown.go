// Package markdown quotes text from a schema, so that it is never taken for
// markup, a link or a mention.
package markdown

import (
	"regexp"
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

// Escape turns any text into one line of Markdown that shows just that text.
func Escape(text string) string {
	return listNumber.ReplaceAllString(markup.ReplaceAllString(OneLine(text), `\$0`), `$1\$2`)
}

// Code turns any text into a code span on one line, which the text cannot end.
func Code(text string) string {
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

// OneLine puts one space for each run of blanks and invisible characters.
func OneLine(text string) string {
	return strings.TrimSpace(blanks.ReplaceAllString(text, " "))
}
