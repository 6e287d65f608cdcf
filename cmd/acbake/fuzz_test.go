package main

import (
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/bake"
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/dats/datcheck"
	"github.com/derethkit/derethkit/internal/dats/datexport"
	"github.com/derethkit/derethkit/internal/dats/datrefs"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/userfile"
	"github.com/derethkit/derethkit/internal/report/inspect"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

// hamlet cuts the demo world down to the landblock A9B4, what it uses and one record of every other type, with tiny
// images, sounds and animations.
func hamlet(t testing.TB) worldtest.World {
	whole, w := worldtest.Village(t), worldtest.World{dat.Portal: {}, dat.Cell: {}, dat.Highres: {}}
	var keep func(kind dat.Kind, id space.ID)
	keep = func(kind dat.Kind, id space.ID) {
		if kind == dat.Portal && whole[kind][id] == nil {
			kind = dat.Highres
		}
		if whole[kind][id] == nil || w[kind][id] != nil {
			return
		}
		r := worldtest.Get[record.Record](t, whole, kind, id)
		switch r := r.(type) {
		case *record.RenderSurface:
			if r.Format != record.FormatJPEG {
				r.Width, r.Height = min(r.Width, 4), min(r.Height, 4)
				r.SourceData = r.SourceData[:pixels.Format(r.Format).Size(int(r.Width), int(r.Height))]
			}
		case *record.Wave:
			r.Data = r.Data[:8]
		case *record.Animation:
			r.PartFrames, r.PosFrames = r.PartFrames[:1], r.PosFrames[:min(len(r.PosFrames), 1)]
		case *record.LandBlockInfo:
			r.Objects = r.Objects[:3]
		}
		w.Put(t, kind, r)
		datrefs.Each(id, r, func(ref datrefs.Ref) { keep(ref.Target.Dat, ref.Target.ID) })
	}
	keep(dat.Cell, 0xA9B4FFFF)
	for _, of := range record.Types() {
		if ids := whole.IDs(dat.Portal, of); len(ids) > 0 && !catalog.NeedsMasterProperty(of) {
			keep(dat.Portal, ids[0])
		}
	}
	return w
}

// oddName is in Windows-1252 the bytes 0xE9 and 0x92, then all that means something to HTML, Markdown, a path or a
// terminal.
const oddName = "Café d’Or \"<b>\"|../`x`\x1b[2J\u009d0;title\a\r\n"

// spoiler makes records odd in ways that their layouts allow.
type spoiler struct {
	*rand.Rand
	ids []space.ID
}

func pick[T any](s spoiler, choices ...T) T { return choices[s.IntN(len(choices))] }

// spoil changes one part of a value, which may be the value itself.
func (s spoiler) spoil(v reflect.Value, self space.ID) {
	switch {
	case v.Type() == reflect.TypeFor[space.ID]():
		v.SetUint(uint64(pick(s, 0, self, self+1, self-1, 0xFFFF, 0xFFFFFFFF, pick(s, s.ids...), pick(s, s.ids...))))
	case v.CanFloat():
		v.SetFloat(pick(s, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat32, -1e30, 999_999, -999_999, 1e-45, 0, -1))
	case v.CanInt():
		v.SetInt(pick(s, -1, 0, 1, math.MaxInt16, math.MaxInt32, math.MinInt32, v.Int()+1))
	case v.CanUint():
		v.SetUint(pick(s, math.MaxUint64, 0xFFFF, 0x100, 0, 1, 1<<31, uint64(self), v.Uint()+1, v.Uint()^1<<s.IntN(18)))
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.Kind() == reflect.String:
		v.SetString(pick(s, "", oddName))
	case v.Kind() == reflect.Pointer && !v.IsNil():
		s.spoil(v.Elem(), self)
	case v.Kind() == reflect.Struct && v.NumField() > 0:
		s.spoil(v.Field(s.IntN(v.NumField())), self)
	case v.Kind() == reflect.Slice && s.IntN(5) == 0:
		longer := reflect.AppendSlice(reflect.Append(v, reflect.Zero(v.Type().Elem())), v)
		v.Set(pick(s, v.Slice(0, 0), v.Slice(0, s.IntN(v.Len()+1)), longer))
	case (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Len() > 0:
		s.spoil(v.Index(s.IntN(v.Len())), self)
	}
}

// spoilRecord may also damage the bytes or take the record away, but leaves a Region that can be read.
func (s spoiler) spoilRecord(w worldtest.World, kind dat.Kind, id space.ID) {
	data := slices.Clone(w[kind][id])
	switch how := s.IntN(24); {
	case how > 3 || id == record.RegionID:
		for range 1 + s.IntN(12) {
			r, err := record.Codec{}.Decode(kind, id, data)
			if err != nil {
				break
			}
			s.spoil(reflect.ValueOf(r), id)
			if spoilt, err := (record.Codec{}).Encode(r); err == nil {
				if _, err := (record.Codec{}).Decode(kind, id, spoilt); err == nil {
					data = spoilt
				}
			}
		}
	case how == 0 || len(data) == 0:
		delete(w[kind], id)
		return
	case how == 1:
		data = data[:pick(s, 0, s.IntN(len(data)))]
	default:
		data[s.IntN(len(data))] = byte(s.Uint32())
	}
	w[kind][id] = data
}

// FuzzWorld spoils records of a small world, picked evenly by type, and runs the tools on it. None may fail.
func FuzzWorld(f *testing.F) {
	intact := hamlet(f)
	intactDats := intact.Save(f)
	before := baked.Dats(f, intactDats)
	var byType [][]catalog.Key
	for _, of := range record.Types() {
		var keys []catalog.Key
		for _, kind := range dat.Kinds() {
			for _, id := range intact.IDs(kind, of) {
				keys = append(keys, catalog.Key{Dat: kind, ID: id})
			}
		}
		if keys != nil {
			byType = append(byType, keys)
		}
	}
	f.Add(uint64(24), uint8(40))
	f.Add(uint64(1), uint8(255))
	f.Fuzz(func(t *testing.T, seed uint64, records uint8) {
		w, s := intact.Clone(), spoiler{rand.New(rand.NewPCG(seed, uint64(records))), slices.Sorted(maps.Keys(intact[dat.Portal]))}
		spoilt := map[catalog.Key]bool{}
		for range records {
			key := pick(s, pick(s, byType...)...)
			s.spoilRecord(w, key.Dat, key.ID)
			spoilt[key] = true
		}
		dats, after := w.Save(t), t.TempDir()
		if err := os.CopyFS(after, os.DirFS(before)); err != nil {
			t.Fatal(err)
		}
		updated, errUpdate := bake.Run(t.Context(), bake.Options{Dats: dats, Cache: after})
		fresh, errFresh := bake.Run(t.Context(), bake.Options{Dats: dats, Cache: t.TempDir(), Jobs: 1})
		if errUpdate != nil || errFresh != nil || updated.Digest != fresh.Digest || !reflect.DeepEqual(updated.Warnings, fresh.Warnings) {
			t.Fatalf("an update gave %v, %v\nand a fresh bake %v, %v", updated, errUpdate, fresh, errFresh)
		}
		wantFiniteValues(t, after)
		runTextTools(t, before, after)
		runDatTools(t, intactDats, dats, spoilt)
		if drawsPictures(seed, records) {
			runPictureTools(t, before, after)
		}
	})
}

func wantFiniteValues(t *testing.T, dir string) {
	c, err := cache.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	ledger, err := c.Ledger()
	for line := range cache.Lines(ledger) {
		if !line.Baked() || err != nil {
			continue
		}
		var value cache.Value
		if value, err = c.Value(line.Key); err == nil {
			_, err = json.Marshal(value) // which refuses NaN and infinity
		}
		if err != nil {
			t.Errorf("in %v:", line.Key)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

// drawsPictures picks the inputs that are also drawn, the seeds among them. That takes many times as long as all the rest.
func drawsPictures(seed uint64, changes uint8) bool { return (seed+uint64(changes))%64 == 0 }

func runTextTools(t *testing.T, before, after string) {
	runTools(t, after, []string{"verify"}, []string{"show", "sky"}, []string{"diff", after, before, "--tolerance", "0.1"})
	for _, topic := range inspect.Topics() {
		runTools(t, after, []string{"show", topic, "A9B4"}, []string{"show", topic, "A9B4", "--json"})
	}
}

func runPictureTools(t *testing.T, before, after string) {
	out := t.TempDir()
	runTools(t, after,
		[]string{"export", "A9B4", "--overwrite", "--out", out},
		[]string{"map", "--scale", "8", "--out", filepath.Join(out, "map.png")},
		[]string{"diff", before, after, "--format", "markdown"},
	)
}

// runTools allows a finding, such as a landblock that is gone, but no trouble and no raw control character.
func runTools(t *testing.T, cacheDir string, commands ...[]string) {
	for _, args := range commands {
		r := run(t, append(args, "--cache", cacheDir)...)
		if text := strings.ReplaceAll(r.Stdout+r.Stderr, "\n", ""); r.ExitCode() > 1 || cli.Plain(text) != text {
			t.Errorf("%v gave %v and %.2000q", args, r.Err, text)
		}
	}
}

func runDatTools(t *testing.T, intactDats, dats string, spoilt map[catalog.Key]bool) {
	older, in := openInstall(t, intactDats), openInstall(t, dats)
	if _, err := datcheck.Check(t.Context(), in, datcheck.Options{Older: older}, func(datcheck.Finding) error { return nil }); err != nil {
		t.Errorf("check: %v", err)
	}
	items, err := in.Select(catalog.Filter{})
	if err != nil {
		t.Fatal(err)
	}
	items = slices.DeleteFunc(items, func(item catalog.Item) bool { return !spoilt[item.Key()] })
	if results := exportRecords(t, in, items); len(results) != len(items) {
		t.Errorf("export reported on %d of %d records", len(results), len(items))
	}
	search := datrefs.Search{Install: in, Transitive: true, Emit: func(datrefs.Link) error { return nil }, Skipped: func(error) {}}
	for _, item := range items[:min(len(items), 3)] {
		if err := search.Uses(t.Context(), item); err != nil {
			t.Errorf("refs: %v", err)
		}
	}
}

func openInstall(t *testing.T, dir string) *catalog.Install {
	in, err := catalog.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	return in
}

func exportRecords(t *testing.T, in *catalog.Install, items []catalog.Item) (results []datexport.Result) {
	err := datexport.Run(t.Context(), in, items, t.TempDir(), userfile.Output{Overwrite: true}, datexport.Auto, func(r datexport.Result) error {
		results = append(results, r)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return results
}
