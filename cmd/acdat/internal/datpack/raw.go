package datpack

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
)

// addRaw reads a file named ID.bin or ID.DAT.bin.
func (p *Patch) addRaw(_ context.Context, path string) error {
	name := strings.Split(filepath.Base(path), ".")
	id, err := space.ParseID(name[0])
	chosen := p.options.Dat
	if err == nil && len(name) > 2 {
		chosen = new(dat.Kind)
		err = chosen.UnmarshalText([]byte(name[1]))
	}
	if err != nil {
		return fmt.Errorf("%s: %w; name a raw file like 06000042.bin or 06000042.highres.bin", path, err)
	}
	data, err := readFile(path)
	if err != nil {
		return err
	}
	return p.withCodec(record.TypeOf(dat.Portal, id), func(codec record.Codec) error {
		kinds := p.candidateDats(codec, chosen, id, data)
		if len(kinds) > 1 {
			return fmt.Errorf("%s: %v could belong in the %v or the %v dat; choose with --dat, or name the file %s.%v.bin",
				path, id, kinds[0], kinds[1], name[0], kinds[0])
		}
		key := catalog.Key{Dat: kinds[0], ID: id}
		r, err := codec.Decode(key.Dat, id, data)
		switch {
		case p.records.SourceHas(key, data):
		case len(name) == 2 && key.Type() == record.TypeUnknown && record.TypeOf(dat.Portal, id) != record.TypeUnknown:
			return fmt.Errorf("%s: --dat would put a %v into the %v dat, which has none; name the file %s.portal.bin or %s.%v.bin",
				path, record.TypeOf(dat.Portal, id), key.Dat, name[0], name[0], key.Dat)
		case err != nil && !p.options.Undecodable:
			return fmt.Errorf("%s does not decode as %w; fix it, or pack it anyway with --allow-undecodable", path, err)
		case err == nil && r.Head().ID != id:
			p.options.Warn(fmt.Sprintf("%s: the record calls itself %v, and is stored as it is under %v", path, r.Head().ID, id))
		}
		return p.put(location{file: path}, key, data)
	})
}

// candidateDats returns the dats that a raw record could belong in, at least one: those in which its bytes decode, then
// of those, the ones that have its id already.
func (p *Patch) candidateDats(codec record.Codec, chosen *dat.Kind, id space.ID, data []byte) []dat.Kind {
	if chosen != nil {
		return []dat.Kind{*chosen}
	}
	var holders []dat.Kind
	items, _ := p.source.Lookup(id, catalog.Filter{}) // a new id is in none
	for _, item := range items {
		holders = append(holders, item.File.Kind())
	}
	usual := []dat.Kind{catalog.UsualDat(record.TypeOf(dat.Portal, id)), dat.Cell}
	decoding := func(kinds []dat.Kind) []dat.Kind {
		return slices.DeleteFunc(slices.Clone(kinds), func(kind dat.Kind) bool {
			_, err := codec.Decode(kind, id, data)
			return err != nil || record.TypeOf(kind, id) == record.TypeUnknown || len(data) == 0
		})
	}
	for _, kinds := range [][]dat.Kind{decoding(holders), decoding(usual), holders} {
		if len(kinds) > 0 {
			return kinds
		}
	}
	if record.TypeOf(dat.Portal, id) != record.TypeUnknown {
		return usual[:1]
	}
	return usual
}
