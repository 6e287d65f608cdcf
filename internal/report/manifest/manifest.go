// Package manifest writes and reads the small text file of digests that stands in for a cache in version control.
package manifest

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// Format is the newest version of the manifest, which is the one that is written. Format 3 added the records.
const Format = 3

// DigestSize is how many bytes of each value's digest are kept. A change then goes unseen once in 2.8e14 times.
const DigestSize = 6

// hashSize is how many bytes of each record's hash are kept. They matter only where no value shows the change.
const hashSize = 3

const signature = "# derethkit manifest "

// lastLine shows that a manifest is whole, from format 2 on. A count would conflict in every merge that adds a line.
const lastLine = "# end"

// Manifest is what the file holds.
type Manifest struct {
	Ledger     [][]cache.Line   // one that was read has only keys and the starts of digests
	Records    cache.Records    // as Shorten leaves them
	Iterations map[string]int32 // by dat
}

// Of returns the manifest of a cache.
func Of(c *cache.Cache) (Manifest, error) {
	ledger, err := c.LedgerByLandblock()
	if err != nil {
		return Manifest{}, err
	}
	stamps, err := c.Stamps()
	return Manifest{ledger, Shorten(stamps.Records()), Iterations(&c.Catalog)}, err
}

// Iterations returns the iteration of each dat that had one.
func Iterations(c *cache.Catalog) map[string]int32 {
	iterations := map[string]int32{}
	for dat, iteration := range c.Iterations {
		iterations[dat] = iteration.Current
	}
	return iterations
}

// Rooms returns the record that stands for all the rooms of a landblock, which are too many for a line each.
func Rooms(block space.Landblock) cache.Record {
	return cache.Record{Dat: "cell", ID: space.ID(block.Cell(space.FirstRoom))}
}

// Shorten returns records as a manifest keeps them: with short hashes, and with one for all of a landblock's Rooms.
func Shorten(records cache.Records) cache.Records {
	const mask = 1<<(8*hashSize) - 1
	short := cache.Records{}
	for dat, stamps := range records {
		var kept []cache.Stamp
		for len(stamps) > 0 {
			stamp, count := stamps[0], 1
			if cell := space.CellID(stamp.ID); dat == "cell" && cell.Indoors() {
				stamp, count = foldRooms(cell.Landblock(), stamps)
			}
			kept, stamps = append(kept, cache.Stamp{ID: stamp.ID, Hash: stamp.Hash & mask}), stamps[count:]
		}
		short[dat] = kept
	}
	return short
}

// foldRooms hashes the rooms of a landblock at the start of a list together, and counts them.
func foldRooms(block space.Landblock, stamps []cache.Stamp) (folded cache.Stamp, count int) {
	var all []byte
	for _, s := range stamps {
		if cell := space.CellID(s.ID); !cell.Indoors() || cell.Landblock() != block {
			break
		}
		all = binary.LittleEndian.AppendUint32(all, uint32(s.ID))
		all = binary.LittleEndian.AppendUint64(all, s.Hash)
		count++
	}
	return cache.Stamp{ID: Rooms(block).ID, Hash: xxh3.Hash(all)}, count
}

// OwnRecord returns the record of the portal or cell dat that a value is chiefly made from, if it has one.
func OwnRecord(key cache.Key) (cache.Record, bool) {
	switch key.Kind {
	case cache.KindTerrain, cache.KindScenery:
		return cache.Record{Dat: "cell", ID: key.Landblock().TerrainID()}, true
	case cache.KindObjects:
		return cache.Record{Dat: "cell", ID: key.Landblock().InfoID()}, true
	case cache.KindCells:
		return Rooms(key.Landblock()), true
	}
	return cache.Record{Dat: "portal", ID: key.ID}, !key.Kind.ByLandblock()
}
