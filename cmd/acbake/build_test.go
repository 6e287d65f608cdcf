package main

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

var update = flag.Bool("update", false, "rewrite the committed manifest")

func TestTheDemoWorldMatchesItsManifest(t *testing.T) {
	dir, committed := t.TempDir(), filepath.Join("testdata", "demo.manifest")
	run(t, "build", "--strict", "--dats", worldtest.Demo(t).Save(t), "--cache", dir).OK(t)
	if *update {
		run(t, "manifest", "--cache", dir, "--out", committed).OK(t)
	}
	if r := run(t, "diff", committed, dir); r.Err != nil {
		t.Errorf("%v\n%.3000s\nIf this is meant, run 'make manifest'.", r.Err, r.Stdout)
	}
}

func TestUnusableDatsGetOneSentence(t *testing.T) {
	w := worldtest.Village(t)
	portal, cell := dat.Portal.FileName(), dat.Cell.FileName()
	for want, spoil := range map[string]func() error{
		"client_cell_1.dat is missing": func() error { return os.Remove(cell) },
		"empty":                        func() error { return os.Truncate(portal, 0) },
		"truncated":                    func() error { return os.Truncate(portal, 50000) },
		"swapped":                      func() error { return cmp.Or(os.Rename(cell, "x"), os.Rename(portal, cell), os.Rename("x", portal)) },
	} {
		t.Chdir(w.Save(t))
		if err := spoil(); err != nil {
			t.Fatal(err)
		}
		r := run(t, "build", "--dats", ".", "--cache", "cache")
		r.Want(t, 2, want, ".dat", "; ")
		if strings.Contains(fmt.Sprint(r.Err), "\n") {
			t.Errorf("more than one line: %v", r.Err)
		}
		if _, err := os.Stat("cache"); err == nil {
			t.Errorf("%s: a cache was started", want)
		}
	}
	delete(w[dat.Portal], record.RegionID)
	run(t, "build", "--dats", w.Save(t), "--cache", t.TempDir()).Want(t, 2, "0x13000000", "Region")
	run(t, "info", "--cache", t.TempDir()).Want(t, 2, "no cache", "acbake build")
}

func TestTheHighresAndLanguageDatsAreOptional(t *testing.T) {
	w := worldtest.Village(t)
	delete(w, dat.Highres)
	delete(w, dat.Local)
	run(t, "build", "--strict", "--dats", w.Save(t), "--cache", t.TempDir()).Want(t, 0, "added")
}

func TestABadRecordCostsOnlyItself(t *testing.T) {
	type line struct{ Object space.ID }
	w, dir := worldtest.Village(t), t.TempDir()
	scenery := func() []line {
		return conformance.DecodeLines[line](t, run(t, "show", "scenery", "--json", "--cache", dir).OK(t))
	}
	run(t, "build", "--dats", w.Save(t), "--cache", dir).OK(t)
	before := scenery()
	tree := before[0].Object
	w[dat.Portal][tree] = w[dat.Portal][tree][:20]
	surface := w.IDs(dat.Portal, record.TypeSurface)[0]
	worldtest.Edit(t, w, dat.Portal, surface, func(r *record.Surface) { r.Type, r.OrigTextureID = record.SurfaceImage, 0x05ABCDEF })
	worldtest.Edit(t, w, dat.Cell, 0xA9B4FFFE, func(r *record.LandBlockInfo) {
		r.Objects[0].ID, r.Objects[1].ID, r.Objects[2].Frame.Origin[0] = 0x0200FFF0, surface, float32(math.NaN())
	})
	w[dat.Cell][0xA9B40100] = []byte{1, 2, 3}
	worldtest.Edit(t, w, dat.Cell, 0xA9B40101, func(r *record.EnvCell) { r.Surfaces[0] = 0xFFF0 })

	dats := w.Save(t)
	warnings := []string{
		tree.String() + " cannot be decoded", "named by 0x12", "0x05ABCDEF is missing; named by " + surface.String(),
		"0x0200FFF0 is missing; named by 0xA9B4FFFE", "has the type Surface", "not a usable number", "cell record 0xA9B40100 cannot be decoded",
		"0x0800FFF0 is missing; named by 0xA9B40101",
	}
	run(t, "build", "--dats", dats, "--cache", dir).Want(t, 0, warnings...)
	run(t, "build", "--dats", dats, "--cache", dir, "--strict").Want(t, 1, warnings...)
	if want := slices.DeleteFunc(before, func(l line) bool { return l.Object == tree }); !slices.Equal(scenery(), want) {
		t.Errorf("%d spawns are left, and should be %d", len(scenery()), len(want))
	}
}

func TestVerifySaysWhatIsStale(t *testing.T) {
	w := worldtest.Village(t)
	dir := baked.World(t, w)
	run(t, "verify", "--cache", dir, "--dats", w.Save(t)).Want(t, 0, "intact and current")
	w.Put(t, dat.Portal, &record.Palette{Header: record.Header{ID: 0x0400FFFF}})
	run(t, "verify", "--cache", dir, "--dats", w.Save(t)).Want(t, 1, "lacks palette 0x0400FFFF", "acbake build")
	delete(w[dat.Cell], 0xA8B3FFFF)
	run(t, "verify", "--json", "--cache", dir, "--dats", w.Save(t)).Want(t, 1, "cell record 0xA8B3FFFF", `"stale":true`)
}
