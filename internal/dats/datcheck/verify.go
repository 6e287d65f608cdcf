package datcheck

import (
	"context"
	"errors"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// Verified is the outcome of verifying one dat.
type Verified struct {
	Dat     dat.Kind
	Path    string
	Records int // whose blocks are sound
	Unknown int // of those, how many have no known layout
	Faults  int
}

// Verify checks one dat's container, and that each record decodes to its last byte.
func Verify(ctx context.Context, in *catalog.Install, file *dat.File, emit func(Finding) error) (Verified, error) {
	entries, faults := file.Verify()
	result := Verified{Dat: file.Kind(), Path: file.Path(), Records: len(entries)}
	report := func(rule Rule, err error) error {
		key := catalog.Key{Dat: file.Kind()}
		if e, ok := errors.AsType[*dat.Error](err); ok {
			key.ID = e.ID
		}
		result.Faults++
		return emit(newFinding(Error, rule, key, "%s", catalog.Reason(err)))
	}
	for _, fault := range faults {
		if err := report(RuleContainer, fault); err != nil {
			return result, err
		}
	}
	for _, e := range entries {
		if record.TypeOf(file.Kind(), e.ID) == record.TypeUnknown {
			result.Unknown++
		}
	}
	err := catalog.Scan(ctx, catalog.ItemsOf(nil, file, entries), catalog.Item.Weight, func(item catalog.Item) error {
		_, err := in.Read(item)
		return err
	}, func(err error) error {
		if err != nil {
			return report(RuleUndecodable, err)
		}
		return nil
	})
	return result, err
}
