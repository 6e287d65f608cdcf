package edits

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
)

func isExit(p record.CellPortal) bool {
	return p.OtherCellID == record.Outside || p.Flags&record.PortalLeadsOutside != 0
}

func (b *landblock) roomNumbers() []uint16 { return slices.Sorted(maps.Keys(b.rooms)) }

// roomsOf returns the rooms that a building's portals lead to, and all that are joined to those, in order.
func (b *landblock) roomsOf(shell *record.Building) []uint16 {
	var queue []uint16
	for _, portal := range shell.Portals {
		queue = append(queue, portal.OtherCellID)
	}
	found := map[uint16]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		room := b.rooms[queue[0]]
		if room == nil || found[queue[0]] {
			continue
		}
		found[queue[0]] = true
		for _, portal := range room.CellPortals {
			if !isExit(portal) {
				queue = append(queue, portal.OtherCellID)
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// numbering gives rooms their new numbers. One that it lacks is gone, or was left behind.
type numbering map[uint16]uint16

// list renumbers a list of the rooms that can be seen from somewhere.
func (n numbering) list(numbers []uint16) (kept []uint16) {
	for _, number := range numbers {
		if to, exists := n[number]; exists {
			kept = append(kept, to)
		} else if !space.CellID(number).Indoors() {
			kept = append(kept, number)
		}
	}
	return kept
}

// target renumbers the room that a portal leads to. Portals are named by their index, so none can be dropped.
func (n numbering) target(number uint16) (uint16, error) {
	to, exists := n[number]
	switch {
	case exists:
		return to, nil
	case !space.CellID(number).Indoors():
		return number, nil
	}
	return 0, fmt.Errorf("has a portal to room 0x%04X, which would be missing; mend that first with [[set]]", number)
}

// room returns a copy of a room with new numbers, for another landblock or the same.
func (n numbering) room(old *record.EnvCell, id space.CellID) (_ *record.EnvCell, err error) {
	room := *old
	room.ID, room.VisibleCells = space.ID(id), n.list(old.VisibleCells)
	room.CellPortals, room.StaticObjects = slices.Clone(old.CellPortals), slices.Clone(old.StaticObjects)
	for i, portal := range room.CellPortals {
		if isExit(portal) {
			continue
		}
		if room.CellPortals[i].OtherCellID, err = n.target(portal.OtherCellID); err != nil {
			return nil, fmt.Errorf("room %v %w", old.ID, err)
		}
	}
	return &room, nil
}

// building returns a copy of a building whose portals have new numbers.
func (n numbering) building(b record.Building) (_ record.Building, err error) {
	b.Portals = slices.Clone(b.Portals)
	for i := range b.Portals {
		portal := &b.Portals[i]
		portal.StabList = n.list(portal.StabList)
		if portal.OtherCellID, err = n.target(portal.OtherCellID); err != nil {
			return b, fmt.Errorf("building %v %w", b.ModelID, err)
		}
	}
	return b, nil
}

// copyRooms adds copies of rooms under the lowest numbers that are free, and returns those.
// Rooms are numbered without a gap, since ACE stops looking at the first number that is missing.
func (b *landblock) copyRooms(source *landblock, numbers []uint16, m rigidTransform) (numbering, error) {
	n, next := numbering{}, space.FirstRoom
	for _, number := range numbers {
		for next <= space.LastRoom && b.rooms[uint16(next)] != nil {
			next++
		}
		if next > space.LastRoom {
			return nil, fmt.Errorf("landblock %v has no numbers left for more rooms; choose another", b.id)
		}
		n[number] = uint16(next)
		next++
	}
	for _, number := range numbers {
		room, err := n.room(source.rooms[number], b.id.Cell(n[number]))
		if err != nil {
			return nil, err
		}
		m.applyToRoom(room)
		b.rooms[n[number]] = room
	}
	b.info.NumCells = max(b.info.NumCells, uint32(next-space.FirstRoom))
	return n, nil
}

// clearHouseOwner keeps copied rooms from belonging to the house that owns the originals.
func (b *landblock) clearHouseOwner(copies numbering) {
	for _, number := range copies {
		b.rooms[number].Flags &^= record.CellHasRestrictionObj
		b.rooms[number].RestrictionObj = 0
	}
}

// removeRooms takes rooms out. The last rooms fill the gaps, so that as few as possible change their numbers.
func (e *editor) removeRooms(b *landblock, numbers []uint16) (err error) {
	if len(numbers) == 0 {
		return nil
	}
	declaredEnd := space.FirstRoom + int(min(b.info.NumCells, space.LastRoom-space.FirstRoom+1))
	end := declaredEnd
	for _, number := range numbers {
		delete(b.rooms, number)
		if int(number) < declaredEnd {
			end--
		}
	}
	n, moved, gaps := numbering{}, numbering{}, numbers
	for _, number := range b.roomNumbers() {
		n[number] = number
		if int(number) >= end && int(number) < declaredEnd {
			n[number], moved[number], gaps = gaps[0], gaps[0], gaps[1:]
		}
	}
	rooms := map[uint16]*record.EnvCell{}
	for _, number := range b.roomNumbers() {
		if rooms[n[number]], err = n.room(b.rooms[number], b.id.Cell(n[number])); err != nil {
			return err
		}
	}
	for i := range b.info.Buildings {
		if b.info.Buildings[i], err = n.building(b.info.Buildings[i]); err != nil {
			return err
		}
	}
	b.rooms, b.info.NumCells = rooms, uint32(end-space.FirstRoom)
	e.warnOfNewNumbers(b.id, b.id, moved)
	return nil
}

// warnOfNewNumbers lists the rooms whose ids have changed, since the server's spawns and portals name them.
func (e *editor) warnOfNewNumbers(from, to space.Landblock, n numbering) {
	span := func(block space.Landblock, first uint16, count int) string {
		if count == 1 {
			return block.Cell(first).String()
		}
		return fmt.Sprintf("%v-%04X", block.Cell(first), int(first)+count-1)
	}
	var runs []string
	for old := slices.Sorted(maps.Keys(n)); len(old) > 0; {
		count := 1
		for count < len(old) && old[count] == old[count-1]+1 && n[old[count]] == n[old[count-1]]+1 {
			count++
		}
		runs = append(runs, span(from, old[0], count)+" to "+span(to, n[old[0]], count))
		old = old[count:]
	}
	if runs != nil {
		e.warn("rooms change their ids, so change the server's spawns and portals too: %s", strings.Join(runs, ", "))
	}
}
