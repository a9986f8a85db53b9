package spec

import (
	"encoding/base64"
	"strings"
	"testing"
)

func TestASecretIsFoundInEachEncoding(t *testing.T) {
	for _, secret := range []string{"s3cret", `p@ss "w>rd"?~`, "canary-password-ÿ>>>???"} {
		texts := []string{secret, "a=" + secret + ";", Encode(Object{"password": secret})}
		for _, around := range []string{"u:%", "us:%", "usr:%", "u:%@host", "%:x"} {
			plain := []byte(strings.Replace(around, "%", secret, 1))
			texts = append(texts, "Basic "+base64.StdEncoding.EncodeToString(plain), "ss://"+base64.RawURLEncoding.EncodeToString(plain)+"@host")
		}
		redactor, other := NewRedactor([]string{secret}), NewRedactor([]string{"another-one"})
		for _, text := range texts {
			if hidden := redactor.Hide(1, text); !redactor.Finds(text) || !strings.Contains(hidden, Hidden) || redactor.Finds(hidden) {
				t.Errorf("%q in %q is hidden as %q", secret, text, hidden)
			}
			if other.Finds(text) || other.Hide(1, text) != text {
				t.Errorf("another secret is found in %q", text)
			}
		}
	}
}

func TestWhatARedactorHides(t *testing.T) {
	const key = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq\n-----END PRIVATE KEY-----\n"
	redactor := NewRedactor([]string{"app", "p@ss word", "long-enough-secret", "long-enough-secret-too", key})
	for _, c := range []struct {
		text, want string
		shortest   int
		found      bool
	}{
		{"app", Hidden, 1, true},
		{"the app of apps", "the " + Hidden + " of apps", 1, false},
		{"the app", "the app", LongSecret, false},
		{"mongodb://u:p%40ss+word@host", "mongodb://u:" + Hidden + "@host", 1, true},
		{"amqp://u:p%40ss%20word@host", "amqp://u:" + Hidden + "@host", 1, true},
		{"xlong-enough-secret-too", "x" + Hidden, LongSecret, true},
		{"key: |\n  MIIEvQIBADANBgkq", "key: |\n  " + Hidden, 1, true},
		{"-----BEGIN PRIVATE KEY-----\nanother", "-----BEGIN PRIVATE KEY-----\nanother", 1, false},
	} {
		if got, found := redactor.Hide(c.shortest, c.text), redactor.Finds(c.text); got != c.want || found != c.found {
			t.Errorf("%q: got %q and %t, want %q and %t", c.text, got, found, c.want, c.found)
		}
	}
}
