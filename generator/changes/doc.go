// Package changes compares two releases by small named rules, and says which
// changes break users and which need a person.
package changes
