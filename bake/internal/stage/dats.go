// Package stage is how the stages of the bake read the dats. Every read is noted, so that the next bake knows what
// depends on what, and every failure becomes a problem of one record rather than of the bake.
package stage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/mapped"
)

// Dats is an install, indexed and hashed.
type Dats struct {
	Set    *dat.Set
	Region *record.Region
	Stamps cache.Stamps
	// Assets, Cells and Local match the lists in Stamps, place for place.
	Assets, Cells, Local []dat.Entry

	unread map[dat.Kind][]dat.Entry // the records that are in none of those lists
}

// Scan indexes and hashes the assets, and the cell dat's records within an area.
func Scan(ctx context.Context, set *dat.Set, area space.Area, jobs int, progress func(done, total int64)) (*Dats, error) {
	return Rescan(ctx, set, area, nil, jobs, progress)
}

// Rescan is Scan for files that have been scanned before, with none or some of the present overlay. Unless what is
// known is nil, it reads only the records that are overlaid or new.
func Rescan(ctx context.Context, set *dat.Set, area space.Area, known *cache.Stamps, jobs int, progress func(done, total int64)) (*Dats, error) {
	if err := set.Require(dat.Portal, dat.Cell); err != nil {
		return nil, err
	}
	region, err := record.Get[*record.Region](set.File(dat.Portal), record.RegionID)
	if err != nil {
		return nil, fmt.Errorf("%w; nothing can be baked without this Region, so use a complete portal dat", err)
	}
	d := &Dats{Set: set, Region: region, unread: map[dat.Kind][]dat.Entry{}}
	d.Stamps.RegionTerrain = hashParts(region.LandDefs.LandHeightTable, region.TerrainInfo.LandSurfaces)
	d.Stamps.RegionScenery = hashParts(region.LandDefs.LandHeightTable, region.TerrainInfo.TerrainTypes, region.SceneInfo)
	if err := d.listAssets(); err != nil {
		return nil, err
	}
	if err := d.listCells(area); err != nil {
		return nil, err
	}

	d.Stamps.MasterMap = cmp.Or(space.ID(set.File(dat.Portal).Header().MasterMapID), record.MasterMapID)
	d.listLocal()
	if err := d.hashUnread(); err != nil {
		return nil, err
	}
	if known != nil {
		d.reuseHashes(known)
	}

	const batch = 512
	var done atomic.Int64
	total := int64(len(d.Assets) + len(d.Cells))
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(jobs)
	hashAll := func(entries []dat.Entry, stamps []cache.Stamp, aspect cache.Aspect) {
		for first := 0; first < len(entries) && groupCtx.Err() == nil; first += batch {
			group.Go(func() error {
				buffer, last := buffers.Get().(*[]byte), min(first+batch, len(entries))
				defer buffers.Put(buffer)
				for i := first; i < last; i++ {
					if stamps[i].Hash != 0 {
						continue
					}
					var err error
					if stamps[i].Hash, err = hashRecord(d.fileOf(aspect, stamps[i]), entries[i], buffer); isFatal(err) {
						return err
					}
				}
				progress(done.Add(int64(last-first)), total)
				return nil
			})
		}
	}
	hashAll(d.Assets, d.Stamps.Assets, cache.AssetContent)
	hashAll(d.Cells, d.Stamps.Cells, cache.CellContent)
	hashAll(d.Local, d.Stamps.Local, cache.LocalContent)
	if err := group.Wait(); err != nil {
		return d, err
	}
	return d, ctx.Err()
}

func (d *Dats) listAssets() error {
	portal, err := d.Set.File(dat.Portal).Entries()
	var highres []dat.Entry
	if file := d.Set.File(dat.Highres); file != nil && err == nil {
		highres, err = file.Entries()
	}
	for len(portal) > 0 || len(highres) > 0 {
		from, stamp := &portal, cache.Stamp{}
		if len(portal) == 0 || len(highres) > 0 && highres[0].ID < portal[0].ID {
			from, stamp.Highres = &highres, 1
		}
		entry := (*from)[0]
		*from, stamp.ID = (*from)[1:], entry.ID
		if n := len(d.Assets); entry.ID != record.IterationID && (n == 0 || d.Assets[n-1].ID != entry.ID) {
			d.Assets, d.Stamps.Assets = append(d.Assets, entry), append(d.Stamps.Assets, stamp)
		} else if stamp.Highres != 0 {
			d.unread[dat.Highres] = append(d.unread[dat.Highres], entry)
		}
	}
	return err
}

func (d *Dats) listCells(area space.Area) error {
	whole, last := area == space.WholeWorld(), area.Max.TerrainID()
	if whole {
		last = math.MaxUint32
	}
	entries, err := d.Set.File(dat.Cell).Range(space.ID(area.Min.Cell(0)), last)
	d.Cells = entries[:0]
	for _, e := range entries {
		if area.Contains(space.CellID(e.ID).Landblock()) {
			d.Cells = append(d.Cells, e)
		} else if whole {
			d.unread[dat.Cell] = append(d.unread[dat.Cell], e)
		}
	}
	d.Stamps.Cells = make([]cache.Stamp, len(d.Cells))
	for i, e := range d.Cells {
		d.Stamps.Cells[i].ID = e.ID
	}
	return err
}

// listLocal finds what is baked from the language dat. That dat is optional, so one that cannot be searched counts as
// absent.
func (d *Dats) listLocal() {
	file := d.Set.File(dat.Local)
	if file == nil {
		return
	}
	if entry, err := file.Find(record.TitleStringsID); err == nil {
		d.Local, d.Stamps.Local = []dat.Entry{entry}, []cache.Stamp{{ID: entry.ID}}
	}
	entries, _ := file.Entries() // none, if it cannot be searched
	d.unread[dat.Local] = slices.DeleteFunc(entries, func(e dat.Entry) bool { return e.ID == record.TitleStringsID })
}

// hashUnread hashes the records that nothing is baked from, so that a diff can still name them.
func (d *Dats) hashUnread() error {
	var buffer []byte
	for _, kind := range dat.Kinds() {
		var stamps []cache.Stamp
		for _, entry := range d.unread[kind] {
			if entry.ID == record.IterationID { // the catalog has it
				continue
			}
			hash, err := hashRecord(d.Set.File(kind), entry, &buffer)
			if isFatal(err) {
				return err
			}
			stamps = append(stamps, cache.Stamp{ID: entry.ID, Hash: hash})
		}
		d.Stamps.Unread = append(d.Stamps.Unread, cache.Pair[string, []cache.Stamp]{Key: kind.String(), Value: stamps})
	}
	return nil
}

func (d *Dats) fileOf(aspect cache.Aspect, stamp cache.Stamp) *dat.File {
	switch {
	case aspect == cache.CellContent:
		return d.Set.File(dat.Cell)
	case aspect == cache.LocalContent:
		return d.Set.File(dat.Local)
	case stamp.Highres != 0:
		return d.Set.File(dat.Highres)
	}
	return d.Set.File(dat.Portal)
}

// hashRecord leaves the record in the buffer. One that cannot be read is hashed by why not.
func hashRecord(file *dat.File, entry dat.Entry, buffer *[]byte) (hash uint64, err error) {
	if *buffer, err = file.Append((*buffer)[:0], entry); err != nil {
		return xxh3.HashString(reasonOf(err)), err
	}
	return xxh3.Hash(*buffer), nil
}

func hashParts(parts ...any) uint64 {
	var text []byte
	for _, part := range parts {
		text = fmt.Appendf(text, "%#v", part)
	}
	return xxh3.Hash(text)
}

// isFatal tells trouble with a whole file from damage to one record.
func isFatal(err error) bool { return errors.Is(err, mapped.ErrVanished) }

// reasonOf leaves the file's path out, which differs between machines.
func reasonOf(err error) string {
	if e, ok := errors.AsType[*dat.Error](err); ok {
		return "cannot be read: " + e.Reason
	}
	if e, ok := errors.AsType[*record.Error](err); ok {
		return fmt.Sprintf("cannot be decoded: %s (at byte %d)", e.Reason, e.Offset)
	}
	return err.Error()
}

func search(entries []dat.Entry, id space.ID) (int, bool) {
	i := sort.Search(len(entries), func(i int) bool { return entries[i].ID >= id })
	return i, i < len(entries) && entries[i].ID == id
}
