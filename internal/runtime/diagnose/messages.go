package diagnose

import (
	"regexp"
	"strings"
)

var (
	// admissionRefusal is the API server's frame around a webhook's or a policy's verdict, however that is worded.
	admissionRefusal = regexp.MustCompile(`admission webhook .+? denied the request|ValidatingAdmissionPolicy .+? denied request|violates PodSecurity`)
	// invalidValues matches Helm 3's and Helm 4's words for a template, and Kubernetes' for a rendered object.
	invalidValues = regexp.MustCompile(`(?i)values don't meet the specifications|execution error at|template: \S+:\d+|` +
		`:\d+:\d+\s+executing "|yaml parse error|parse error at|error converting yaml|` +
		` is invalid: |failed to create typed patch object|field not declared in schema`)
)

// WillRepeat reports whether a failure comes again each time that the same values are tried.
// A webhook that cannot be reached may come back, whatever its error says.
func WillRepeat(message string) bool {
	return admissionRefusal.MatchString(message) || !strings.Contains(message, "failed calling webhook") && invalidValues.MatchString(message)
}

const (
	maxMessage = 400
	hidden     = "(hidden)"
)

// secretPatterns match where a message may repeat a value. The caller's redaction knows only
// the secrets of the configuration and the spec, and not those that a chart generated.
var secretPatterns = []*regexp.Regexp{
	regexp.MustCompile(`((?:Invalid|Unsupported|Duplicate) value: )"(?:[^"\\]|\\.)*"?()`),
	regexp.MustCompile(`((?:Invalid|Unsupported|Duplicate) value: )[^"\s(]*[{\[].*()`),
	regexp.MustCompile(`(://)\S+(@)`),
	regexp.MustCompile(`(?i)((?:password|passwd|token|secret_?(?:access_?)?key|"(?:string)?data)\\?"? ?[=:] ?).*()`),
}

// printable returns the first line of a message, without what may be a secret.
func printable(message string) string {
	message, _, _ = strings.Cut(message, "\n")
	for _, pattern := range secretPatterns {
		message = pattern.ReplaceAllString(message, "${1}"+hidden+"${2}")
	}
	if len(message) <= maxMessage {
		return message
	}
	// A cut inside a value would leave a part that the caller's redaction does not recognise.
	end := max(strings.LastIndex(message[:maxMessage], ": "), strings.LastIndex(message[:maxMessage], ". "), 0)
	return message[:end] + " ..."
}
