// Package apps is the dialect of apps.cozystack.io, where an object is a view
// of a HelmRelease and Flux does the work:
//
//   - A PUT replaces the whole spec. Before v1.6.5 it also drops Flux's finalizer, without which
//     a delete uninstalls nothing, and lifts a suspension. From v1.6.5 it does neither.
//   - Ready does not say which values it is about. The HelmRelease does, but a tenant may not read it.
//   - Helm fills in no defaults inside a map entry or a list item.
//   - A Helm action that waits for inner releases occupies one of the Flux workers that they need.
//   - Parallel writes without a label can crash the server.
package apps
