// Package suggest proposes a name to someone who has mistyped one.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	longestName = 64 // no name is longer, and comparing takes time by the length
	mostListed  = 40
)

// Among asks whether the nearest of the names was meant, and lists the names if none is near.
func Among(typed string, names []string) string {
	typed = strings.ToLower(typed[:min(len(typed), longestName)])
	nearest, least := "", len(typed)/3+2
	for _, name := range names {
		if distance := levenshtein.ComputeDistance(typed, strings.ToLower(name)); distance < least {
			nearest, least = name, distance
		}
	}
	switch {
	case nearest != "":
		return fmt.Sprintf("did you mean %s?", nearest)
	case len(names) > mostListed:
		return fmt.Sprintf("choose from %s and %d more", strings.Join(names[:mostListed], ", "), len(names)-mostListed)
	}
	return "choose from " + strings.Join(names, ", ")
}
