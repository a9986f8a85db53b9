// Package golden pins the generator's output for one crowded chart, which has
// every type, every override, Go keywords, hostile text, a retyped field and a
// removed one. The input is in testdata, and the output is the package
// generated below, which compiles and which other tests import.
//
// After a deliberate change, run
//
//	go test ./generator/golden -run TestGolden -update
package golden
