package naming

import (
	"fmt"
	"strings"

	"github.com/agext/levenshtein"
)

// nearest returns the candidate that takes the fewest edits to reach from word,
// the first by alphabet in a tie. It is empty only if there are no candidates.
func nearest(word string, candidates []string) string {
	best, least := "", -1
	for _, candidate := range candidates {
		distance := levenshtein.Distance(letters(word), letters(candidate), nil)
		if least < 0 || distance < least || distance == least && candidate < best {
			best, least = candidate, distance
		}
	}
	return best
}

// Hint is the end of a message about an unknown word: it names the nearest candidate.
func Hint(word string, candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	return fmt.Sprintf("; the nearest is %q", nearest(word, candidates))
}

// letters makes camelCase and snake_case compare equal.
func letters(word string) string {
	return strings.ToLower(strings.ReplaceAll(word, "_", ""))
}
