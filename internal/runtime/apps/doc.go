// Package apps is the dialect of apps.cozystack.io, where an object is a view
// of a HelmRelease and Flux does the work:
//
//   - A PUT replaces the whole spec and drops Flux's finalizer, without which a delete uninstalls nothing.
//   - Ready does not say which values it is about. The HelmRelease does, but a tenant may not read it.
//   - Helm fills in no defaults inside a map entry or a list item.
//   - A Helm action that waits for inner releases keeps a worker from them.
//   - Parallel writes without a label can crash the server.
package apps
