package selfcheck

import (
	_ "embed" // for the published values
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/internal/dats/retail"
)

// Table is what is known of one set of dats.
type Table struct {
	Release retail.Release
	Values  []Value
	Places  []Place
}

// Value is one known fact. Its subject is a whole dat ("portal dat"), one record ("cell 0xA9B4FFFF"), the images of
// both dats ("textures"), or the cache: all of it ("cache"), its sky ("cache sky") or a landblock ("cache A9B4").
type Value struct{ Subject, Name, Expected string }

//go:embed retail.txt
var retailValues string

// Retail returns what other projects have published about the end-of-retail dats.
func Retail() (*Table, error) { return ParseTable(retail.Final(), retailValues) }

// ParseTable reads lines of "name = value", each under its "[subject]". Under "[places]", a value is a position and how
// far from its height a body may come to rest, as in "0xA9B40019 [84 7.1 94] within 0.25". A # starts a line of comment.
func ParseTable(release retail.Release, text string) (*Table, error) {
	t, subject := &Table{Release: release}, ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		name, expected, isValue := strings.Cut(line, " = ")
		switch {
		case line == "" || strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "["):
			subject = strings.Trim(line, "[]")
		case !isValue || subject == "":
			return nil, fmt.Errorf("the table's line %q is not a value under a subject", line)
		case subject == "places":
			place, err := parsePlace(name, expected)
			if err != nil {
				return nil, fmt.Errorf("the table's line %q: %w", line, err)
			}
			t.Places = append(t.Places, place)
		default:
			t.Values = append(t.Values, Value{subject, name, expected})
		}
	}
	return t, nil
}

func datSubject(kind dat.Kind) string { return kind.String() + " dat" }

// directoryValues returns what a release says of each dat. Of several known copies it takes the one with as many
// records as were found.
func directoryValues(release retail.Release, m *measurements) (values []Value) {
	for _, kind := range dat.Kinds() {
		known, ok := release[kind]
		if !ok {
			continue
		}
		subject := datSubject(kind)
		add := func(name string, expected uint64) {
			if expected != 0 {
				values = append(values, Value{subject, name, strconv.FormatUint(expected, 10)})
			}
		}
		matching := slices.IndexFunc(known.Directories, func(d retail.Directory) bool {
			return strconv.Itoa(d.Records) == m.found[subject]["records"]
		})
		directory := known.Directories[max(0, matching)]
		add("iteration", uint64(known.Iteration))
		add("records", uint64(directory.Records))
		add("sum of ids", directory.IDSum)
		add("sum of sizes", directory.Bytes)
	}
	return values
}
