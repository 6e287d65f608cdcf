package worlddiff

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// metres writes a length to three digits.
func metres(m float32) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(m), 'g', 3, 32), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64) + " m"
}

// join leaves out what is empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), separator)
}

// moveStats counts movements in one direction.
type moveStats struct {
	n           int
	least, most float32
}

func (s *moveStats) add(by float32) {
	s.n++
	if s.n == 1 {
		s.least = by
	}
	s.least, s.most = min(s.least, by), max(s.most, by)
}

func (s moveStats) describe(noun, verb string) string {
	switch {
	case s.n == 0:
		return ""
	case metres(s.least) == metres(s.most):
		return fmt.Sprintf("%s %s by %s", plural.Count(s.n, noun), verb, metres(s.most))
	}
	return fmt.Sprintf("%s %s by up to %s", plural.Count(s.n, noun), verb, metres(s.most))
}

// changeCounts counts the changes to things of one kind, and remembers where they are.
type changeCounts struct {
	noun  string
	verbs map[string]int
	spots []spot
}

func (t *changeCounts) add(verb string, place *space.Position) {
	if verb == "" {
		return
	}
	if t.verbs == nil {
		t.verbs = map[string]int{}
	}
	t.verbs[verb]++
	t.spots = append(t.spots, spot{*place, verb})
}

// describe returns text such as "3 objects moved, 1 removed".
func (t *changeCounts) describe() string {
	var parts []string
	for _, verb := range slices.Sorted(maps.Keys(t.verbs)) {
		if parts == nil {
			parts = append(parts, plural.Count(t.verbs[verb], t.noun)+" "+verb)
		} else {
			parts = append(parts, fmt.Sprintf("%d %s", t.verbs[verb], verb))
		}
	}
	return strings.Join(parts, ", ")
}

func sum(tallies ...*changeCounts) (f finding) {
	for _, t := range tallies {
		f.summary, f.spots = join("; ", f.summary, t.describe()), append(f.spots, t.spots...)
	}
	if len(f.spots) > 0 {
		f.place = new(f.spots[0].Position)
	}
	return f
}

const shownFields = 4

// listFields names the first few fields that differ.
func listFields(a, b any) string {
	changes := fields.Diff(a, b)
	var parts []string
	for _, c := range changes[:min(len(changes), shownFields)] {
		parts = append(parts, strings.ReplaceAll(c.Path, "_", " ")+" "+c.Old+" -> "+c.New)
	}
	if len(changes) > shownFields {
		parts = append(parts, fmt.Sprintf("and %d more", len(changes)-shownFields))
	}
	return strings.Join(parts, ", ")
}
