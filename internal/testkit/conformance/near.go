package conformance

import (
	"math"
	"slices"
)

// Near reports whether two lists of numbers agree within a tolerance.
func Near(got, want []float64, tolerance float64) bool {
	return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}
