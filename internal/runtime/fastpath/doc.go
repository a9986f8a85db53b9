// Package fastpath takes the SDK's overhead out of a plan. [Tune] sets up the
// process, and [WithShortcuts] answers for resources that have not changed.
// Neither alters an answer. docs/maintainers/performance.md has the figures.
package fastpath
