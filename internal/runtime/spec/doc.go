// Package spec holds the presence-preserving operations on an application's
// spec. It is the JSON boundary of the provider, and knows neither Terraform
// nor HTTP.
//
// Three forms of one spec meet here:
//
//   - owned: what a configuration or a state names, and nothing else;
//   - live: what the server answers, with every default filled in;
//   - stored: what the server keeps, which [Schema.StripDefaults] recovers.
//
// A [Schema] has the cluster's defaults. A [Field] describes the provider's
// attributes. No function changes its arguments, and results may share
// memory with them.
package spec
