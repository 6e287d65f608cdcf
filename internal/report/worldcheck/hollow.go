package worldcheck

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/aabb"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// maxApart is how far, in metres, a shell's opening may lie from that of the room behind it.
const maxApart = 0.3

// checkDoorways applies the rule hollow: each of a building's portals must have an opening in the shell, and a room
// whose own opening lies in the same place.
func (w *world) checkDoorways(b building, rooms *cache.Cells) (worst fault, err error) {
	const missing = 1e6 // worse than any distance
	for i, portal := range b.Portals {
		id := b.block.Cell(uint16(portal.Cell))
		if !id.Indoors() {
			continue
		}
		room := rooms.Find(id)
		if room == nil {
			return fault{Hollow, missing, fmt.Sprintf("has a doorway to room %v, which is missing", id)}, nil
		}
		outer := placedOpening(b.openings, uint32(i), b.Frame)
		if outer.Empty() {
			return fault{Hollow, missing, fmt.Sprintf("has no opening for its portal %d, which leads to room %v", i, id)}, nil
		}
		exits := cache.In(rooms.Portals, room.Portals)
		if int(portal.OtherPortal) >= len(exits) {
			continue // the room is only seen from here
		}
		openings, err := w.roomOpenings(room)
		if err != nil {
			return fault{}, err
		}
		inner := placedOpening(openings, uint32(exits[portal.OtherPortal].Polygon), room.Frame)
		if inner.Empty() {
			continue // 'acdat check' names a portal without a polygon
		}
		// One opening may be larger than the other.
		apart := exact.Len(outer.Centre().Sub(inner.Centre()))
		if !fitsWithin(inner, outer) && !fitsWithin(outer, inner) && apart > worst.metres {
			worst = fault{Hollow, apart, fmt.Sprintf("has left its rooms: room %v lies %.1f m from its doorway", id, apart)}
		}
	}
	return worst, nil
}

// placedOpening returns the box around an opening in the frame of its landblock. It is empty if there is none.
func placedOpening(openings []cache.Opening, id uint32, frame space.Frame) (box aabb.Box) {
	for _, opening := range openings {
		if opening.ID != id {
			continue
		}
		for _, corner := range opening.Corners {
			box = box.Including(frame.Apply(corner))
		}
	}
	return box
}

func fitsWithin(inner, outer aabb.Box) bool {
	return outer.Contains(inner.Min, maxApart) && outer.Contains(inner.Max, maxApart)
}

// roomsWithoutShell finds each set of rooms that opens to the outdoors, and into which no building leads.
func roomsWithoutShell(block space.Landblock, buildings []cache.Building, rooms *cache.Cells) (findings []Finding) {
	seen := map[space.CellID]bool{}
	for _, b := range buildings {
		for _, portal := range b.Portals {
			markJoined(rooms, block.Cell(uint16(portal.Cell)), seen)
		}
	}
	for _, room := range rooms.Cells {
		if seen[room.ID] || !slices.ContainsFunc(cache.In(rooms.Portals, room.Portals), cache.Portal.LeadsOutside) {
			continue
		}
		count := markJoined(rooms, room.ID, seen)
		findings = append(findings, Finding{
			Rule: Hollow, ID: space.ID(room.ID), Place: space.Position{Cell: room.ID, Frame: room.Frame},
			Message: fmt.Sprintf("no building stands around this doorway to the outdoors, which leads to %s", plural.Count(count, "room")),
		})
	}
	return findings
}

// markJoined marks a room and all that portals join to it, and returns how many were not marked yet.
func markJoined(rooms *cache.Cells, first space.CellID, seen map[space.CellID]bool) (count int) {
	for queue := []space.CellID{first}; len(queue) > 0; queue = queue[1:] {
		room := rooms.Find(queue[0])
		if room == nil || seen[room.ID] {
			continue
		}
		seen[room.ID] = true
		count++
		for _, portal := range cache.In(rooms.Portals, room.Portals) {
			queue = append(queue, first.Landblock().Cell(uint16(portal.Cell)))
		}
	}
	return count
}
