package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/datcheck"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestStrictPassesTheGamesMissingPartButNoOtherUserOfIt(t *testing.T) {
	w, dir := sketch(t), t.TempDir()
	w.Put(t, dat.Portal, &record.Setup{Header: head(0x02001C4F), Parts: []space.ID{0x01004E29, 0}})
	w.Put(t, dat.Portal, &record.Setup{Header: head(0x02001C50), Parts: []space.ID{0, 0x01004E29}})
	const oddity = "have: portal record 0x01004E29 is missing; named by 0x02001C4F, 0x02001C50\n"
	r := run(t, "build", "--strict", "--dats", w.Save(t), "--cache", dir)
	r.Want(t, 0, oddity)
	if strings.Contains(r.Stderr, "warning") {
		t.Errorf("it warned: %s", r.Stderr)
	}

	w.Put(t, dat.Portal, &record.Setup{Header: head(0x02001C51), Parts: []space.ID{0x01004E29}})
	run(t, "build", "--strict", "--dats", w.Save(t), "--cache", dir).
		Want(t, 1, oddity, "warning: portal record 0x01004E29 is missing; named by 0x02001C51\n")
}

func TestAMissingRoomCostsAWarning(t *testing.T) {
	room := func(change func(*record.EnvCell)) func(worldtest.World) {
		return func(w worldtest.World) { worldtest.Edit(t, w, dat.Cell, sketchRoom, change) }
	}
	info := func(change func(*record.LandBlockInfo)) func(worldtest.World) {
		return func(w worldtest.World) { worldtest.Edit(t, w, dat.Cell, sketchInfo, change) }
	}
	for want, spoil := range map[string]func(worldtest.World){
		"cell record 0xA9B40100 is missing; named by 0xA9B4FFFE": func(w worldtest.World) { delete(w[dat.Cell], sketchRoom) },
		"cell record 0xA9B40101 is missing; named by 0xA9B40100": room(func(r *record.EnvCell) {
			r.CellPortals = []record.CellPortal{{OtherCellID: record.Outside}, {OtherCellID: 0x101}}
		}),
		"cell record 0xA9B40102 is missing; named by 0xA9B40100": room(func(r *record.EnvCell) { r.VisibleCells = []uint16{0x102} }),
		"cell record 0xA9B40103 is missing; named by 0xA9B4FFFE": info(func(r *record.LandBlockInfo) {
			r.Buildings[0].Portals = []record.BuildingPortal{{OtherCellID: 0x103}}
		}),
		"cell record 0xA9B4FFFE names more missing rooms than are listed": info(func(r *record.LandBlockInfo) { r.NumCells = 1 << 31 }),
	} {
		// The second build has a cache to keep values from, and the third nothing to do.
		w, dir := sketch(t), t.TempDir()
		run(t, "build", "--strict", "--dats", w.Save(t), "--cache", dir).OK(t)
		spoil(w)
		dats := w.Save(t)
		run(t, "build", "--dats", dats, "--cache", dir).Want(t, 0, want)
		run(t, "build", "--strict", "--dats", dats, "--cache", dir).Want(t, 1, want)
		run(t, "build", "--strict", "--dats", sketch(t).Save(t), "--cache", dir).OK(t)
	}
}

func TestCheckReportsEveryRecordThatTheBakeCannotUse(t *testing.T) {
	var stream bytes.Buffer
	if err := jpeg.Encode(&stream, image.NewGray(image.Rect(0, 0, 16, 16)), nil); err != nil {
		t.Fatal(err)
	}
	w := sketch(t)
	for _, r := range []record.Record{
		&record.RenderSurface{Header: head(0x06000001), Width: 4, Height: 4, Format: record.FormatA8R8G8B8, SourceData: make([]byte, 63)},
		&record.RenderSurface{Header: head(0x06000002), Width: 1, Height: 1, Format: 999, SourceData: make([]byte, 4)},
		&record.RenderSurface{Header: head(0x06000003), Format: record.FormatA8},
		&record.RenderSurface{Header: head(0x06000004), Format: record.FormatJPEG, SourceData: stream.Bytes()[:20]},
		&record.Wave{Header: head(0x0A000001), Format: make([]byte, 15)},
		&record.Setup{Header: head(0x02000001), Parts: slices.Repeat([]space.ID{sketchMesh}, 1025)},
		// These are as near to the limits as is allowed.
		&record.RenderSurface{Header: head(0x06000005), Format: record.FormatJPEG, SourceData: stream.Bytes()},
		&record.Wave{Header: head(0x0A000002), Format: make([]byte, 16)},
		&record.Setup{Header: head(0x02000002), Parts: slices.Repeat([]space.ID{sketchMesh}, 1024)},
	} {
		w.Put(t, dat.Portal, r)
	}
	w[dat.Portal][0x04000001], w[dat.Portal][0x04000002] = []byte{1, 2, 3}, nil
	w[dat.Cell][0x0101FFFF], w[dat.Cell][0x0202FFFE], w[dat.Cell][0xA9B40101] = nil, nil, []byte{1}
	worldtest.Edit(t, w, dat.Cell, sketchInfo, func(r *record.LandBlockInfo) {
		r.Objects = []record.Stab{{ID: sketchPlain, Frame: r.Buildings[0].Frame}}
	})
	dats := w.Save(t)

	report, err := bake.Run(t.Context(), bake.Options{Dats: dats, Cache: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	var warned, reported []space.ID
	for _, warning := range report.Warnings {
		warned = append(warned, warning.ID)
	}
	_, err = datcheck.Check(t.Context(), openInstall(t, dats), datcheck.Options{}, func(f datcheck.Finding) error {
		switch {
		case f.Rule == datcheck.RuleType:
			reported = append(reported, f.Target)
		case f.Severity == datcheck.Error:
			reported = append(reported, f.ID)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(warned)
	slices.Sort(reported)
	if len(warned) != 12 || !slices.Equal(warned, reported) {
		t.Errorf("the bake warns of %v, and check reports %v", warned, reported)
	}
}
