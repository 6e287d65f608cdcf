package main

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/patch"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/practice"
)

// serverPatch measures from the last byte of a download to the character's standing on the patched land.
func (b *bench) serverPatch(world string) {
	own, theirs, file := b.path(world+".cache"), b.path("server.cache"), b.path("server.acpatch")
	content, err := scatteredPatch(b.path(world)).Encode()
	check(cmp.Or(err, os.WriteFile(file, content, 0o666)))
	measure(1, nil, b.program("acbake", "update", "--base", own, "--patch", file, "--cache", theirs))
	check(os.Setenv("PATH", install.Absolute(b.bin)+string(filepath.ListSeparator)+os.Getenv("PATH")))

	times := make([]time.Duration, 3)
	for i := range times {
		server, err := practice.Listen(practice.Options{Cache: theirs, Address: "127.0.0.1:0", Patches: []string{file}})
		check(err)
		times[i] = logIn(own, server.Addr().String())
		check(cmp.Or(server.Close(), os.RemoveAll(own+install.PatchedSuffix)))
	}
	b.inG("a patch of 100 records, until in play", median(times), 0.25)
}

// logIn returns the time from the end of the download to the character's being ready.
func logIn(cache, server string) time.Duration {
	w, err := client.Open(cache)
	check(err)
	c, err := w.NewClient(client.Options{Online: true})
	check(err)
	var lastByte time.Time
	c.Subscribe(func(event client.Event) {
		e, _ := event.(client.PatchProgress)
		if e.Stage == client.PatchDownloading && e.Done == e.Total && lastByte.IsZero() {
			lastByte = time.Now()
		}
	})
	ctx := context.Background()
	check(c.Connect(ctx, client.Login{Server: server, Account: "bench", Password: "bench", Character: "Bench", Create: true}))
	check(c.Run(ctx, func() bool { return c.Player().Ready }))
	took := time.Since(lastByte)
	c.Do(client.Disconnect{})
	check(cmp.Or(c.Close(), w.Close()))
	return took
}

// scatteredPatch raises the nine landblocks around the start, and changes models and images at even distances through
// the portal dat. That is the worst case, since nearly every record rewrites another table.
func scatteredPatch(dats string) *patch.Patch {
	set, err := dat.OpenSet(dats)
	check(err)
	portal, cells := set.File(dat.Portal), set.File(dat.Cell)
	assets, land := map[space.ID]record.Record{}, map[space.ID]record.Record{}
	for _, id := range spread(portal, record.TypeGfxObj, 30) {
		model, err := record.Get[*record.GfxObj](portal, id)
		check(err)
		model.SortCenter[2]++
		assets[id] = model
	}
	for _, id := range spread(portal, record.TypeRenderSurface, 61) {
		image, err := record.Get[*record.RenderSurface](portal, id)
		check(err)
		image.SourceData[len(image.SourceData)/2]++
		assets[id] = image
	}
	for block := range (space.Area{Min: 0xA8B3, Max: 0xAAB5}).Landblocks() {
		terrain, err := record.Get[*record.LandBlock](cells, block.TerrainID())
		check(err)
		terrain.Heights[10]++
		land[block.TerrainID()] = terrain
	}
	p := &patch.Patch{Sections: []patch.Section{nextIteration(portal, assets), nextIteration(cells, land)}}
	check(set.Close())
	return p
}

func spread(file *dat.File, of record.Type, count int) (ids []space.ID) {
	entries, err := file.Entries()
	check(err)
	entries = slices.DeleteFunc(entries, func(e dat.Entry) bool { return record.TypeOf(file.Kind(), e.ID) != of })
	for i := range count {
		ids = append(ids, entries[i*len(entries)/count].ID)
	}
	return ids
}

func nextIteration(file *dat.File, records map[space.ID]record.Record) patch.Section {
	now, err := record.Get[*record.Iteration](file, record.IterationID)
	check(err)
	s := patch.Section{Dat: patch.Dat(file.Kind())}
	s.From.Iteration, s.To.Iteration = now.CurrentIteration, now.CurrentIteration+1
	for _, id := range slices.Sorted(maps.Keys(records)) {
		data, err := record.Codec{}.Encode(records[id])
		check(err)
		s.Records = append(s.Records, patch.Record{ID: id, Change: patch.Changed, Iteration: s.To.Iteration, Data: data})
	}
	return s
}
