// Package names holds the game's names for enum values and flag bits, as DatReaderWriter and ACE report them.
package names

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// List is names in order of value. Each is one more than the last, from 0, unless it is written Name=HEX.
// Being text, a list costs nothing at start-up.
type List string

func (l List) all() iter.Seq2[uint32, string] {
	return func(yield func(uint32, string) bool) {
		next := uint64(0)
		for word := range strings.FieldsSeq(string(l)) {
			name, digits, explicit := strings.Cut(word, "=")
			if explicit {
				next, _ = strconv.ParseUint(digits, 16, 32)
			}
			if !yield(uint32(next), name) {
				return
			}
			next++
		}
	}
}

// Enum returns the name of a value, or its number if it has none.
func Enum(value uint32, list List) string {
	for v, name := range list.all() {
		if v == value {
			return name
		}
	}
	if value > 0xFFFF {
		return fmt.Sprintf("0x%08X", value)
	}
	return strconv.Itoa(int(value))
}

// Flags returns the names of the bits that are set, joined by bars.
func Flags(value uint32, list List) string {
	var set []string
	for bit, name := range list.all() {
		if value&bit != 0 {
			set = append(set, name)
			value &^= bit
		}
	}
	if value != 0 {
		set = append(set, fmt.Sprintf("0x%X", value))
	}
	if set == nil {
		return "None"
	}
	return strings.Join(set, "|")
}

// Values returns every value by its name in lower case.
func Values[T ~uint32](list List) map[string]T {
	values := map[string]T{}
	for value, name := range list.all() {
		values[strings.ToLower(name)] = T(value)
	}
	return values
}
