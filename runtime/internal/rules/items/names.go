package items

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plural guesses the plural of a name, for an item whose server gives none.
func Plural(name string) string {
	head, tail, hasTail := strings.Cut(name, " of ")
	if hasTail {
		return Plural(head) + " of " + tail
	}
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	}
	last, _ := utf8.DecodeLastRuneInString(name)
	switch {
	case endsIn("ss", "ch", "sh", "x", "z"):
		return name + "es"
	case endsIn("s", "th") || !unicode.IsLower(last): // such as "Arrowheads", "Tooth" and "Salvage (40)"
		return name
	case endsIn("y") && !endsIn("ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(name, "y") + "ies"
	}
	return name + "s"
}

// WithMaterial puts a material before a name, unless that has it already.
func WithMaterial(name, material string) string {
	if name == "" || strings.Contains(" "+name+" ", " "+material+" ") || material == "" {
		return name
	}
	return material + " " + name
}
