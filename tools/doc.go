// Package tools is the root of the cozygen commands that the provider's users
// run. None of them generates code, and the provider's binary links none.
//
//   - adopt is cozygen import: it writes configuration for what a namespace holds.
//   - check says what a platform upgrade will do to each application.
//   - lint finds misspelt keys in a configuration.
package tools
