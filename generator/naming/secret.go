package naming

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// LooksSecret reports whether a JSON key sounds as if its value were a secret,
// rather than the name of one. Such a string is sensitive until overrides decide.
func LooksSecret(key string) bool { return spec.LooksSecret(key) }

// Words splits a key in any casing into lower-case words.
func Words(key string) []string { return spec.Words(key) }
