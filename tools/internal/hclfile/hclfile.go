// Package hclfile reads a user's configuration file, within limits. HCL's parser
// recurses, and a stack overflow is no error that a program can report.
package hclfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
)

// The limits of one file.
const (
	MaxBytes = 8 << 20
	// MaxDepth counts the open brackets, and the operators that are chained within them.
	MaxDepth = 1000
)

var (
	bareCR    = regexp.MustCompile(`\r([^\n]|$)`)
	jsonToken = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|[][{}]`)
)

// Read parses a file in the syntax that its name says. What is wrong inside it comes as diagnostics.
func Read(path string) (*hcl.File, hcl.Diagnostics, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, nil, err
	}
	if len(source) > MaxBytes {
		return nil, refusal(path, 1, "File too large", fmt.Sprintf("The limit is %d MiB. Split it into several files.", MaxBytes>>20)), nil
	}
	parsed, diagnostics := parse(path, bytes.TrimPrefix(source, []byte("\uFEFF")))
	return parsed, diagnostics, nil
}

func parse(path string, source []byte) (*hcl.File, hcl.Diagnostics) {
	if bytes.HasPrefix(source, []byte("\xff\xfe")) || bytes.HasPrefix(source, []byte("\xfe\xff")) {
		return nil, refusal(path, 1, "File is UTF-16", "Terraform and OpenTofu read only UTF-8. Save it as UTF-8.")
	}
	if strings.HasSuffix(path, ".json") {
		if line := tooDeepInJSON(source); line > 0 {
			return nil, tooDeepRefusal(path, line)
		}
		return hcljson.Parse(source, path)
	}
	tokens, _ := hclsyntax.LexConfig(source, path, hcl.InitialPos) // The parser reports the same errors.
	for _, token := range tokens {
		// After a # or //, such a line end would turn the rest of the file into a comment, with no error.
		outsideText := token.Type == hclsyntax.TokenInvalid || token.Type == hclsyntax.TokenComment && !bytes.HasPrefix(token.Bytes, []byte("/*"))
		if outsideText && bareCR.Match(token.Bytes) {
			return nil, refusal(path, token.Range.Start.Line, "Line ends in a bare CR",
				"Terraform and OpenTofu do not take that for the end of a line. Save the file with LF or CRLF line ends.")
		}
	}
	if line := tooDeep(tokens); line > 0 {
		return nil, tooDeepRefusal(path, line)
	}
	return hclsyntax.ParseConfig(source, path, hcl.InitialPos)
}

func refusal(path string, line int, summary, detail string) hcl.Diagnostics {
	at := hcl.Pos{Line: line, Column: 1}
	return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: summary, Detail: detail, Subject: &hcl.Range{Filename: path, Start: at, End: at}}}
}

func tooDeepRefusal(path string, line int) hcl.Diagnostics {
	return refusal(path, line, "Expression nested too deeply", fmt.Sprintf("The limit is %d levels of brackets and chained operators.", MaxDepth))
}

// closers gives the token that ends each one that nests.
var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace: hclsyntax.TokenCBrace, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack, hclsyntax.TokenOParen: hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote: hclsyntax.TokenCQuote, hclsyntax.TokenOHeredoc: hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp: hclsyntax.TokenTemplateSeqEnd, hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// tooDeep returns the line at which the tokens pass [MaxDepth], or 0.
func tooDeep(tokens hclsyntax.Tokens) int {
	// start is the depth at which each item of a bracket starts.
	type bracket struct {
		closer hclsyntax.TokenType
		start  int
	}
	open, depth := []bracket{{closer: hclsyntax.TokenEOF}}, 0
	for index, token := range tokens {
		inner := open[len(open)-1]
		switch token.Type {
		case hclsyntax.TokenEOF, hclsyntax.TokenIdent, hclsyntax.TokenNumberLit, hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit,
			hclsyntax.TokenEqual, hclsyntax.TokenColon, hclsyntax.TokenDot:
		case hclsyntax.TokenComma:
			depth = inner.start
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if bytes.HasSuffix(token.Bytes, []byte("\n")) && (inner.closer == hclsyntax.TokenCBrace || len(open) == 1) {
				depth = inner.start
			}
		case inner.closer:
			// An index, as in a[0][1], nests like an operator.
			if open, depth = open[:len(open)-1], inner.start-1; token.Type == hclsyntax.TokenCBrack {
				depth++
			}
		default:
			if token.Type == hclsyntax.TokenTemplateControl {
				// A template's if and for nest until their end, beyond their own braces.
				switch string(tokens[index+1].Bytes) {
				case "if", "for":
					depth++
				case "endif", "endfor":
					depth = max(depth-1, inner.start)
				}
			}
			if depth++; closers[token.Type] != 0 {
				open = append(open, bracket{closers[token.Type], depth})
			}
		}
		if depth > MaxDepth {
			return token.Range.Start.Line
		}
	}
	return 0
}

// tooDeepInJSON is [tooDeep] for JSON, whose strings are templates.
func tooDeepInJSON(source []byte) int {
	depth := 0
	for offset := 0; ; {
		found := jsonToken.FindIndex(source[offset:])
		if found == nil {
			return 0
		}
		token := source[offset+found[0] : offset+found[1]]
		offset += found[1]
		var text string
		switch token[0] {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		default:
			_ = json.Unmarshal(token, &text) // The parser reports an invalid string.
		}
		var template hclsyntax.Tokens
		if len(text) > MaxDepth/2 {
			template, _ = hclsyntax.LexTemplate([]byte(text), "", hcl.InitialPos)
		}
		if depth > MaxDepth || tooDeep(template) > 0 {
			return bytes.Count(source[:offset], []byte("\n")) + 1
		}
	}
}
