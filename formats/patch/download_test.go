package patch

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

const icon, ground, hill space.ID = 0x06000001, 0xA9B4FFFF, 0xA9B5FFFF

func start(t testing.TB, cells int32, missing ...wire.DatRevision) *Download {
	t.Helper()
	d, err := NewDownload([]wire.DatIterations{wire.AllIterations(wire.PortalDat(), 5), wire.AllIterations(wire.CellDat(), cells)}, missing)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func message(dat Dat, id space.ID, data []byte) *wire.DDDData {
	return (&Record{ID: id, Data: data}).Message(dat)
}

func add(t *testing.T, d *Download, m *wire.DDDData, want bool) {
	t.Helper()
	if lacked, err := d.Add(m); err != nil || lacked != want {
		t.Fatalf("adding %v gives %v, %v", m.ID, lacked, err)
	}
}

func TestOnlyWhatWasAnnouncedIsTakenAndOnlyOnce(t *testing.T) {
	d := start(t, 9,
		wire.DatRevision{File: wire.PortalDat(), Iteration: 7, Download: []space.ID{icon, iterationID}, Purge: []space.ID{icon + 1}},
		wire.DatRevision{File: wire.PortalDat(), Iteration: 6, Download: []space.ID{icon + 1}},
		wire.DatRevision{File: wire.CellDat(), Iteration: 10, Purge: []space.ID{ground}})
	long := bytes.Repeat([]byte("compressed"), 40)
	add(t, d, message(Portal, icon+1, long), false)
	add(t, d, message(Local, icon, long), false)
	if d.IsComplete() {
		t.Error("it is complete without its record")
	}
	add(t, d, message(Portal, icon, long), true)
	add(t, d, message(Portal, icon, []byte("again")), false)
	if !d.IsComplete() {
		t.Error("it waits for a record that must be asked for")
	}
	want := &Patch{Sections: []Section{
		{Portal, State{Iteration: 5}, State{Iteration: 7}, []Record{{icon, Sent, 7, long}, {icon + 1, Removed, 7, nil}}},
		{Cell, State{Iteration: 9}, State{Iteration: 10}, []Record{{ground, Purged, 10, nil}}},
	}}
	if diff := cmp.Diff(want, d.Patch()); diff != "" {
		t.Error(diff)
	}
}

func TestARecordThatLiesAboutItsSizeIsRefused(t *testing.T) {
	for size, want := range map[uint32]string{399: "does not inflate", 401: "does not inflate", 0: "does not inflate", MaxServerRecordBytes + 1: "over the limit"} {
		d := start(t, 9, wire.DatRevision{File: wire.PortalDat(), Iteration: 6, Download: []space.ID{icon}})
		m := message(Portal, icon, make([]byte, 400))
		binary.LittleEndian.PutUint32(m.Data, size)
		if _, err := d.Add(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("stating %d bytes for 400 gives %v", size, err)
		}
	}
}

func TestADownloadEndsAtItsLimits(t *testing.T) {
	ids := make([]space.ID, MaxRecords+1)
	for i := range ids {
		ids[i] = space.ID(i)
	}
	if _, err := NewDownload(nil, []wire.DatRevision{{File: wire.CellDat(), Iteration: 1, Purge: ids}}); !errors.Is(err, ErrLimit) {
		t.Errorf("too many records give %v", err)
	}
	const each = 16 << 20
	ids = ids[:MaxServerBytes/each+1]
	d, data := start(t, 9, wire.DatRevision{File: wire.PortalDat(), Iteration: 6, Download: ids}), make([]byte, each)
	for i, id := range ids {
		_, err := d.Add(&wire.DDDData{File: wire.PortalDat(), ID: id, Data: data})
		if errors.Is(err, ErrLimit) != (i == len(ids)-1) {
			t.Fatalf("record %d of %d gives %v", i+1, len(ids), err)
		}
	}
	for _, revision := range []wire.DatRevision{{File: wire.DatFile{Type: 7}, Iteration: 6}, {File: wire.PortalDat(), Iteration: 5}} {
		if _, err := NewDownload([]wire.DatIterations{wire.AllIterations(wire.PortalDat(), 5)}, []wire.DatRevision{revision}); err == nil {
			t.Errorf("%+v is taken", revision)
		}
	}
}

func TestPurgesThatAreOfferedAgainKeepWhatHasCome(t *testing.T) {
	merge := func(first *Patch, second *Download) *Patch {
		t.Helper()
		merged, err := Merge(first, second.Patch())
		if err != nil {
			t.Fatal(err)
		}
		return merged
	}
	purge := func(iteration int32, ids ...space.ID) wire.DatRevision {
		return wire.DatRevision{File: wire.CellDat(), Iteration: iteration, Purge: ids}
	}
	kept := merge(nil, start(t, 9, purge(10, ground, hill)))
	rest := kept.Remainder()
	add(t, rest, message(Cell, ground, []byte("flat")), true)
	kept = merge(kept, rest)
	if got := kept.Section(Cell).Complete(); got != 9 {
		t.Errorf("with a record missing, the cell dat is complete up to %d", got)
	}
	if diff := cmp.Diff(kept, merge(kept, start(t, 9, purge(10, ground, hill)))); diff != "" {
		t.Error(diff)
	}
	later := merge(kept, start(t, 9, purge(10, hill), purge(11, ground)))
	if got := slices.Sorted(later.Remainder().Purged()); !slices.Equal(got, []space.ID{ground, hill}) {
		t.Errorf("after another change to the ground, %v are purged", got)
	}
	if _, err := Merge(kept, start(t, 11, purge(12, ground)).Patch()); err == nil {
		t.Error("a patch is merged across a gap")
	}
}

// FuzzDownload holds that whatever a server's two messages give can be stored.
func FuzzDownload(f *testing.F) {
	begin, errBegin := wire.Encode(&wire.DDDBegin{Revisions: []wire.DatRevision{
		{File: wire.PortalDat(), Iteration: 6, Download: []space.ID{icon}}, {File: wire.CellDat(), Iteration: 10, Purge: []space.ID{ground}},
	}})
	data, errData := wire.Encode(message(Portal, icon, make([]byte, 400)))
	if err := errors.Join(errBegin, errData); err != nil {
		f.Fatal(err)
	}
	f.Add(begin, data)
	f.Fuzz(func(t *testing.T, begin, data []byte) {
		first, _ := wire.Decode(wire.ToClient, begin)
		second, _ := wire.Decode(wire.ToClient, data)
		offer, isOffer := first.(*wire.DDDBegin)
		record, isRecord := second.(*wire.DDDData)
		if !isOffer || !isRecord {
			return
		}
		d, err := NewDownload([]wire.DatIterations{wire.AllIterations(wire.PortalDat(), 5)}, offer.Revisions)
		if err != nil {
			return
		}
		d.KeepUnlisted = true
		if _, err := d.Add(record); err != nil {
			return
		}
		if err := writeBody(io.Discard, d.Patch()); err != nil {
			t.Error(err)
		}
	})
}
