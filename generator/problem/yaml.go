package problem

import (
	"regexp"
	"strconv"
	"strings"
)

var yamlLine = regexp.MustCompile(`(?m)line ([0-9]+): (.*)$`)

// FromYAML turns a YAML decoder's error, which has its lines only as text, into
// problems. Nil stays nil.
func FromYAML(err error) error {
	if err == nil {
		return nil
	}
	var problems List
	for _, match := range yamlLine.FindAllStringSubmatch(err.Error(), -1) {
		line, _ := strconv.Atoi(match[1])
		problems.Addf("", line, "", "invalid YAML: %s", match[2])
	}
	if problems == nil {
		problems.Addf("", 0, "", "invalid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	return problems.Err()
}
