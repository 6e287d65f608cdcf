package edits

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/workset"
)

// landblock is one landblock's records, decoded for editing.
type landblock struct {
	id      space.Landblock
	terrain *record.LandBlock          // nil where the world has no land
	info    *record.LandBlockInfo      // empty if there is no such record
	rooms   map[uint16]*record.EnvCell // by number; nil until loadRooms

	storedInfo  []byte   // info as it was read
	storedRooms []uint16 // the rooms that there were
}

func cellKey(id space.ID) catalog.Key { return catalog.Key{Dat: dat.Cell, ID: id} }

// lookup returns nil if there is no such record.
func lookup[R record.Record](records *workset.Set, key catalog.Key) (none R, err error) {
	if !records.Has(key) {
		return none, nil
	}
	return workset.Get[R](records, key)
}

// landblock returns a landblock without its rooms, even one that has no records.
func (e *editor) landblock(id space.Landblock) (b *landblock, err error) {
	if b = e.landblocks[id]; b != nil {
		return b, nil
	}
	b = &landblock{id: id}
	if b.terrain, err = lookup[*record.LandBlock](e.records, cellKey(id.TerrainID())); err != nil {
		return nil, err
	}
	if b.info, err = lookup[*record.LandBlockInfo](e.records, cellKey(id.InfoID())); err != nil {
		return nil, err
	}
	b.info = cmp.Or(b.info, &record.LandBlockInfo{Header: record.Header{ID: id.InfoID()}})
	if b.storedInfo, err = (record.Codec{}).Encode(b.info); err != nil {
		return nil, err
	}
	e.landblocks[id] = b
	return b, nil
}

// landblockWithRooms returns a landblock with its rooms.
func (e *editor) landblockWithRooms(id space.Landblock) (*landblock, error) {
	b, err := e.landblock(id)
	if err != nil {
		return nil, err
	}
	return b, e.loadRooms(b)
}

func (e *editor) loadRooms(b *landblock) error {
	if b.rooms != nil {
		return nil
	}
	ids, err := e.records.IDs(dat.Cell, space.ID(b.id.Cell(space.FirstRoom)), space.ID(b.id.Cell(space.LastRoom)))
	if err != nil {
		return err
	}
	b.rooms = map[uint16]*record.EnvCell{}
	for _, id := range ids {
		r, err := e.records.Decode(cellKey(id))
		if err != nil {
			return err
		}
		if room, ok := r.(*record.EnvCell); ok { // an empty record is no room
			b.rooms[uint16(id)], b.storedRooms = room, append(b.storedRooms, uint16(id))
		}
	}
	return nil
}

// landblocksAround returns a landblock and its neighbours, without their rooms.
func (e *editor) landblocksAround(middle space.Landblock) (blocks []*landblock, err error) {
	for id := range middle.Around(1).Landblocks() {
		b, err := e.landblock(id)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, b)
	}
	return blocks, nil
}

func (b *landblock) isEmpty() bool {
	return b.info.NumCells == 0 && len(b.info.Objects)+len(b.info.Buildings)+len(b.info.RestrictionTable.Entries) == 0
}

// storeInfo puts the LandBlockInfo back if it has changed. The record comes with the first thing on a landblock and
// goes with the last, and the terrain says whether there is one, since ACE looks for it only then.
func (b *landblock) storeInfo(records *workset.Set) error {
	data, err := record.Codec{}.Encode(b.info)
	if err != nil || bytes.Equal(data, b.storedInfo) {
		return err
	}
	if b.isEmpty() {
		records.Remove(cellKey(b.id.InfoID()))
	} else {
		records.Put(cellKey(b.id.InfoID()), data)
	}
	if b.terrain != nil {
		b.terrain.HasObjects = !b.isEmpty()
	}
	return nil
}

func (b *landblock) store(records *workset.Set) error {
	if err := b.storeInfo(records); err != nil {
		return err
	}
	all := map[space.ID]record.Record{} // by where they are stored, since an odd record may call itself by another id
	if b.terrain != nil {
		all[b.id.TerrainID()] = b.terrain
	}
	for _, number := range b.storedRooms {
		if b.rooms[number] == nil {
			records.Remove(cellKey(space.ID(b.id.Cell(number))))
		}
	}
	for number, room := range b.rooms {
		all[space.ID(b.id.Cell(number))] = room
	}
	for _, id := range slices.Sorted(maps.Keys(all)) {
		data, err := record.Codec{}.Encode(all[id])
		if err != nil {
			return err
		}
		records.Put(cellKey(id), data)
	}
	return nil
}

func (e *editor) loadRegion() (_ *record.Region, err error) {
	if e.region == nil {
		e.region, err = workset.Get[*record.Region](e.records, catalog.Key{Dat: dat.Portal, ID: record.RegionID})
	}
	return e.region, err
}

// land returns a landblock that has terrain.
func (e *editor) land(id space.Landblock) (*landblock, error) {
	b, err := e.landblock(id)
	if err == nil && b.terrain == nil {
		err = fmt.Errorf("the world has no landblock %v; 'acbake map' shows where there is land", id)
	}
	return b, err
}

// groundHeight returns the height of the ground at an outdoor position.
func (e *editor) groundHeight(at space.Position) (float32, error) {
	at, _ = at.Rebased()
	b, err := e.land(at.Cell.Landblock())
	if err != nil {
		return 0, err
	}
	region, err := e.loadRegion()
	if err != nil {
		return 0, err
	}
	z, _ := b.ground(region).At(at.Origin[0], at.Origin[1])
	return z, nil
}

func (b *landblock) ground(region *record.Region) *space.Ground {
	g := &space.Ground{Landblock: b.id}
	for i, step := range b.terrain.Heights {
		g.Heights[i] = region.LandDefs.LandHeightTable[step]
	}
	return g
}
