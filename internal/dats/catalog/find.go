package catalog

import (
	"context"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/fields"
)

// Match is a string that holds the text searched for.
type Match struct {
	Label
	Field string
	Text  string
}

// Find searches every string of the selected records, without regard to letter case.
func (in *Install) Find(ctx context.Context, text string, filter Filter, emit func(Match) error, skipped func(error)) error {
	// Most of an install is cells, meshes and images, which hold no text and need not be read.
	filter.Types = slices.DeleteFunc(record.Types(), func(t record.Type) bool {
		return filter.Types != nil && !slices.Contains(filter.Types, t) || !fields.MayHold[string](t.New())
	})
	items, err := in.Select(filter)
	if err != nil {
		return err
	}
	text = strings.ToLower(text)
	return Gather(ctx, items, func(item Item) (matches []Match, err error) {
		r, err := in.Read(item)
		fields.Visit(r, func(path fields.Path, value string) {
			if strings.Contains(strings.ToLower(value), text) {
				matches = append(matches, Match{item.Key().Label(), path.String(), value})
			}
		})
		return matches, err
	}, emit, skipped)
}
