// Package shipping holds the tests of what ships: the release archives,
// `make install`, the demo and every example. They run the built provider under
// the real CLIs, outside the checkout, as a user with an empty home folder.
package shipping
