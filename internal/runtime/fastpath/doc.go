// Package fastpath avoids the plugin SDK's overhead. [Tune] configures logging and
// garbage collection, and [WithShortcuts] handles the common calls without the framework.
// Neither changes a response. docs/maintainers/performance.md has the figures.
package fastpath
