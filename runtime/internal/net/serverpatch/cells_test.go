package serverpatch

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/install"
)

func purging(ids ...space.ID) *patch.Patch {
	s := patch.Section{Dat: patch.Cell, From: patch.State{Iteration: 1}, To: patch.State{Iteration: 2}}
	for _, id := range ids {
		s.Records = append(s.Records, patch.Record{ID: id, Change: patch.Purged, Iteration: 2})
	}
	return &patch.Patch{Sections: []patch.Section{s}}
}

func asked(c *Cells, at space.CellID, now time.Duration) (ids []space.ID) {
	for _, request := range c.Requests(at, now) {
		ids = append(ids, request.ID)
	}
	return ids
}

func TestRecordsAreAskedForAsThePlayerNearsThem(t *testing.T) {
	for at, want := range map[space.CellID][]space.ID{
		0x104D0001: nil,
		0x104E0001: {0x1050FFFF, 0x1052FFFF}, // with time to spare, a batch takes in more
		0x104F0001: {0x1050FFFF},             // the player may be waiting for this one
		0x104F0100: nil,                      // a dungeon beside it
		0x10530100: {0x10530100},
	} {
		if got := asked(NewCells(purging(0x1050FFFF, 0x1052FFFF, 0x10530100)), at, 0); !slices.Equal(got, want) {
			t.Errorf("at %v the requests are %v, and should be %v", at, got, want)
		}
	}
}

func TestASilentServerIsAskedOnceAndHoldsNobodyForEver(t *testing.T) {
	const here space.CellID = 0x10500100
	var rooms []space.ID
	for i := range space.ID(100) {
		rooms = append(rooms, space.ID(here)+i)
	}
	kept := purging(rooms...)
	c := NewCells(kept)
	if got := len(asked(c, here, 0)) + len(asked(c, here, time.Second)); got != maxUnanswered {
		t.Errorf("%d requests wait for an answer", got)
	}
	if !c.Lacks(here) {
		t.Error("the player is let in before the rooms")
	}
	if lost := c.GiveUp(CellTimeout - 1); lost != 0 {
		t.Errorf("%d records are given up too soon", lost)
	}
	if lost := c.GiveUp(CellTimeout); lost != len(rooms) {
		t.Errorf("%d records are given up", lost)
	}
	c.EndBatch(kept)
	if c.Lacks(here) {
		t.Error("the player is still held")
	}
	if got := asked(c, here, time.Hour); got != nil {
		t.Errorf("%v are asked for again", got)
	}
}

func TestLeavingTheWorldLosesNoRequest(t *testing.T) {
	kept := purging(0x1050FFFF)
	c := NewCells(kept)
	asked(c, 0x10500001, 0)
	c.Interrupt()
	c.EndBatch(kept)
	if got := asked(c, 0x10500001, 0); len(got) != 1 {
		t.Errorf("back in the world, the requests are %v", got)
	}
}

func TestAnyAddressGivesAFolderOfItsOwnBesideTheCache(t *testing.T) {
	base, seen := t.TempDir(), map[string]bool{}
	folder := filepath.Dir(install.ServerCache(base, "a:9000"))
	for _, address := range []string{"", "..", "../../x:1", `C:\x`, "con", "[::1]:9000", "a.b:1", "a-b:1", "é:1", "è:1", string(make([]byte, 500))} {
		dir := install.ServerCache(base, address)
		if seen[dir] {
			t.Errorf("%.20q shares %s", address, dir)
		}
		if filepath.Dir(dir) != folder || len(filepath.Base(dir)) > 64 {
			t.Errorf("%.20q leads to %s", address, dir)
		}
		seen[dir] = true
	}
}
