// Package bulk pads the demo world to the record counts and sizes of the game's last dats, or to a fraction of them.
// Its records are varied and have the flaws of those dats, but are for benchmarks rather than for looking at.
package bulk

import (
	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/town"
)

// Filler adds records to a library that already holds the island's.
type Filler struct {
	lib                *library.Library
	thousandths        int
	houses, shutHouses []*town.Building
	sparks             []space.ID
	firstUnpaired      int // the first model that is not part of a degrade table

	palettes, paletteSets, textures, surfaces idRange
	icons, glyphSheets                        idRange
	models, statics, creatures                idRange
	animations, motionTables                  idRange
	waves, soundTables                        idRange
	emitters, scripts, scriptTables           idRange
	lamps, unlit                              idRange // the two parts of statics
	endlessScripts, turns                     idRange
}

// idRange is consecutive ids.
type idRange struct {
	first space.ID
	count int
}

func (r idRange) at(i int) space.ID           { return r.first + space.ID(i%r.count) }
func (r idRange) pick(rnd *rng.Rand) space.ID { return r.at(rnd.Below(r.count)) }

func (r idRange) several(rnd *rng.Rand, count int) []space.ID {
	ids := make([]space.ID, count)
	for i := range ids {
		ids[i] = r.pick(rnd)
	}
	return ids
}

// Fill writes the given thousandths of the game's portal, highres and language records, less those already written.
func Fill(lib *library.Library, kit *town.Builder, thousandths int) *Filler {
	f := &Filler{lib: lib, thousandths: thousandths}
	f.addHouses(kit)
	f.addSparks()
	f.addArt()
	f.addModels()
	f.addDefaultEffects()
	f.addEffects()
	f.addMotion()
	f.addSetups()
	f.addInterface()
	return f
}

// scaled returns the world's share of a retail count, which is at least 1.
func (f *Filler) scaled(retail int) int {
	return max(1, int((int64(retail)*int64(f.thousandths)+500)/1000))
}

// remaining returns how many more records of a type the world needs, which is at least 2.
func (f *Filler) remaining(t record.Type, retail int) int {
	return max(2, f.scaled(retail)-f.lib.Count(t))
}

func (f *Filler) reserve(t record.Type, count int) idRange {
	return idRange{f.lib.Reserve(t, count), count}
}

// write makes the record for each id of a range, in parallel and each with random numbers of its own.
func (f *Filler) write(stage string, kind dat.Kind, ids idRange, build func(rnd *rng.Rand, i int) record.Record) {
	const perJob = 16
	f.lib.PutAll(stage, kind, (ids.count+perJob-1)/perJob, func(job int) (records []record.Record) {
		for i := job * perJob; i < min(ids.count, (job+1)*perJob); i++ {
			r := build(rng.New(f.lib.Seed, "bulk", int(ids.at(i))), i)
			r.Head().ID = ids.at(i)
			records = append(records, r)
		}
		return records
	})
}

// add tops up a type in the portal dat to its share of the retail count.
func (f *Filler) add(stage string, t record.Type, retail int, build func(rnd *rng.Rand, i int) record.Record) idRange {
	ids := f.reserve(t, f.remaining(t, retail))
	f.write(stage, dat.Portal, ids, build)
	return ids
}

// share returns part i of a total that is split evenly.
func share(total, parts, i int) int {
	upTo := func(i int) int { return int(int64(total) * int64(i) / int64(parts)) }
	return upTo(i+1) - upTo(i)
}

// unevenShare is share with each pair of parts split at random.
func unevenShare(noise rng.Noise, total, parts, i int) int {
	if i^1 >= parts {
		return share(total, parts, i)
	}
	shift := int(noise.Lattice(i/2, 0) * 0.85 * float32(total/parts))
	return share(total, parts, i) + shift*(i%2*2-1)
}

func randomColor(rnd *rng.Rand) paint.Color {
	return paint.Hex(uint32(rnd.Bits())).Mix(paint.Hex(0x907858), 0.45)
}
