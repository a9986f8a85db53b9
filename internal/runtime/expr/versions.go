package expr

import (
	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/types"
	"golang.org/x/mod/semver"
)

// versionValidator checks the arguments of cluster.atLeast. An invalid version
// would compare as older than any other, so the call would always be true.
type versionValidator struct{}

func (versionValidator) Name() string { return "cozystack.versions" }

func (versionValidator) Validate(_ *cel.Env, _ cel.ValidatorConfig, tree *ast.AST, issues *cel.Issues) {
	for _, call := range ast.MatchDescendants(ast.NavigateAST(tree), ast.FunctionMatcher("atLeast")) {
		previousLine := ""
		for _, argument := range call.AsCall().Args() {
			version, isLiteral := argument.AsLiteral().(types.String)
			line := semver.MajorMinor(string(version))
			if !isLiteral || line == "" {
				issues.ReportErrorAtID(argument.ID(), "atLeast needs a version in quotes, such as 'v1.6.5'")
			} else if semver.Compare(line, previousLine) <= 0 {
				issues.ReportErrorAtID(argument.ID(), "atLeast needs one version for each release line, oldest first, such as ('v1.6.6', 'v1.7.2')")
			}
			previousLine = line
		}
	}
}
