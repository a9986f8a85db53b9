package spec

import (
	"regexp"
	"strings"
)

var (
	wordBoundary = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
	nonWord      = regexp.MustCompile(`[^a-z0-9]+`)

	// secretEnding matches a name whose last words are the secret itself.
	secretEnding = regexp.MustCompile(`(` +
		`(password|passwd|passphrase|secret|token|credential|apikey|privatekey|secretkey|accesskey|kubeconfig)s?` +
		`|(^| )(pass|pwd|psk|creds|dsn|connection string|htpasswd|webhook url)` +
		`|(^| )(api|app|application|private|secret|access|account|admin|auth|client|consumer|encryption|license|master|root|session|shared|signing|ssl|tls|unseal) keys?` +
		`)( (value|data|hash|pem|json|base64|b64))?$`)

	// reference matches a name that points at a Secret, or at a key inside one.
	reference = regexp.MustCompile(`(^| )(existing|use|pull secrets?$|ref$)|(^| )(tls|ca|cert|credentials?|password|token) secrets?( key)?$`)
)

// LooksSecret reports whether a JSON key sounds as if its value were a secret,
// rather than the name of one.
func LooksSecret(key string) bool {
	name := strings.Join(Words(key), " ")
	return secretEnding.MatchString(name) && !reference.MatchString(name)
}

// Words splits a key in any casing into lower-case words.
func Words(key string) []string {
	spaced := wordBoundary.ReplaceAllString(key, "$1$3 $2$4")
	return strings.Fields(nonWord.ReplaceAllString(strings.ToLower(spaced), " "))
}
