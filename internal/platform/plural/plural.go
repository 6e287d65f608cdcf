// Package plural writes counted things for people to read.
package plural

import "strconv"

// Count writes a number with its noun, which is given in the singular.
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "vertex":
		noun = "vertices"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
