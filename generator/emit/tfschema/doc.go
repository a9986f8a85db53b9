// Package tfschema prints the resource and data source schemas, with HashiCorp's
// tfplugingen-framework.
//
// The tool's raw output does not compile, because it names a custom type after
// the last step of a path; it stops at a name that is a Go keyword; and it has
// no write-only flag. So each name goes in behind a prefix, which carries that
// flag, and a pass over the syntax tree keeps the schema function alone, without
// the prefixes and the custom types. Text reaches the output as quoted strings only.
package tfschema
