package selfcheck

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/pixels"
)

const cacheSubject = "cache"

func outsideArea(c *cache.Cache) string {
	return fmt.Sprintf("the cache holds only %v; 'acbake build' without --area bakes all", c.Area)
}

// measureCache reads the sky, and every landblock. Only those that are wanted get facts of their own.
func (m *measurements) measureCache(ctx context.Context, c *cache.Cache, wanted []Value, progress Progress) error {
	sky, err := cache.Lookup[cache.Sky](c, cache.RegionID)
	if err != nil {
		return err
	}
	if sky != nil {
		m.found[cacheSubject+" sky"] = describeSky(sky)
	}
	for _, v := range wanted {
		if err := m.describeLandblock(c, v.Subject); err != nil {
			return err
		}
	}
	if c.Area != space.WholeWorld() {
		m.skipped[cacheSubject] = outsideArea(c)
		return nil
	}

	counter := newBakedCounter()
	var done int64
	for block := range c.Area.Landblocks() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := counter.count(c, block); err != nil {
			return err
		}
		done++
		progress("the cache", done, space.WorldBlocks*space.WorldBlocks)
	}
	for _, kind := range cache.Kinds() {
		counter.totals.add(kind.String()+" values", c.Kinds[kind.String()].Count)
	}
	if err := countMarkers(counter.totals, c); err != nil {
		return err
	}
	m.found[cacheSubject] = counter.totals.facts()
	return nil
}

func countMarkers(t totals, c *cache.Cache) error {
	ledger, err := c.Ledger()
	if err != nil {
		return err
	}
	for line := range cache.Lines(ledger) {
		if line.Key.Kind != cache.KindDegrade || !line.Baked() {
			continue
		}
		table, err := cache.Get[cache.Degrade](c, line.Key.ID)
		if err != nil {
			return err
		}
		t.addIf("degrade tables that are editor markers", table.IsMarker())
	}
	return nil
}

// describeLandblock notes the facts of a subject such as "cache A9B4".
func (m *measurements) describeLandblock(c *cache.Cache, subject string) error {
	var block space.Landblock
	if matched, _ := fmt.Sscanf(subject, cacheSubject+" %4X", &block); matched == 0 {
		return nil
	}
	if !c.Area.Contains(block) {
		m.skipped[subject] = outsideArea(c)
		return nil
	}
	counter := newBakedCounter()
	err := counter.count(c, block)
	m.found[subject] = counter.totals.facts()
	return err
}

type bakedCounter struct {
	totals       totals
	paletteCodes map[uint32]bool
}

func newBakedCounter() *bakedCounter { return &bakedCounter{totals{}, map[uint32]bool{}} }

func (b *bakedCounter) count(c *cache.Cache, block space.Landblock) error {
	outdoors, err := c.Outdoors(block)
	if err != nil {
		return err
	}
	if outdoors != nil {
		b.totals.add("scenery", len(outdoors.Scenery.Spawns))
		b.totals.add("outdoor statics", len(outdoors.Objects.Statics))
		b.totals.add("buildings", len(outdoors.Objects.Buildings))
		b.countPaint(&outdoors.Terrain)
	}
	rooms, err := cache.Lookup[cache.Cells](c, block)
	if rooms != nil {
		b.totals.add("rooms", len(rooms.Cells))
		b.totals.add("portals of rooms", len(rooms.Portals))
		b.totals.add("statics of rooms", len(rooms.Statics))
	}
	return err
}

func (b *bakedCounter) countPaint(terrain *cache.Terrain) {
	shown := func(layers []cache.Layer) (n int) {
		for _, layer := range layers {
			if layer.Corners() != 0 {
				n++
			}
		}
		return n
	}
	var byOverlays [len(cache.Paint{}.Overlays) + 1]int
	var withRoad, allRoad int
	for i, paint := range terrain.Cells {
		x, y := i/space.BlockCells, i%space.BlockCells
		b.paletteCodes[cache.PaletteCode(&terrain.Ground, x, y)] = true
		byOverlays[shown(paint.Overlays[:])]++
		if shown(paint.Roads[:]) > 0 {
			withRoad++
		}
		if terrain.RoadCorners(x, y) == space.AllCorners {
			allRoad++
		}
	}
	for overlays, name := range [...]string{"land cells with no overlay", "land cells with 1 overlay", "land cells with 2 overlays", "land cells with 3 overlays"} {
		b.totals.add(name, byOverlays[overlays])
	}
	b.totals.add("land cells with a layer of road", withRoad)
	b.totals.add("land cells that are all road", allRoad)
	b.totals.atLeast("distinct palette codes", len(b.paletteCodes))
}

func describeSky(sky *cache.Sky) facts {
	f := facts{}
	var objects, keyframes, replaces int
	for number, group := range sky.Groups {
		objects += len(group.Objects)
		keyframes += len(group.Keyframes)
		for i, o := range group.Objects {
			f.set(fmt.Sprintf("group %d, object %d: model, times and angles", number, i), o.Model, o.BeginTime, o.EndTime, o.BeginAngle, o.EndAngle)
		}
		for i, k := range group.Keyframes {
			replaces += len(k.Replaces)
			name := fmt.Sprintf("group %d, keyframe %d: ", number, i)
			f.set(name+"time and fog", k.Time, k.FogStart, k.FogEnd)
			f.set(name+"sun's heading, pitch and brightness, and ambient", k.SunHeading, k.SunPitch, k.SunBrightness, k.Ambient)
		}
		describeNoon(f, fmt.Sprintf("group %d at noon: ", number), group.Keyframes)
	}
	f.set("groups", list(sky.Groups, func(g cache.DayGroup) string { return g.Name })...)
	f.set("objects, keyframes and replacements", objects, keyframes, replaces)
	f.set("tick and light tick", float32(sky.TickSize), float32(sky.LightTickSize))
	return f
}

// describeNoon blends the keyframes on either side of noon, if there are such.
func describeNoon(f facts, prefix string, keyframes []cache.SkyKeyframe) {
	const noon = 0.5
	next := slices.IndexFunc(keyframes, func(k cache.SkyKeyframe) bool { return k.Time > noon })
	if next < 1 {
		return
	}
	a, b := &keyframes[next-1], &keyframes[next]
	number := func(from, to float32) float32 { return exact.Lerp(from, to, (noon-a.Time)/(b.Time-a.Time)) }
	color := func(from, to pixels.Color) string {
		var mixed record.Color
		for _, shift := range []int{0, 8, 16} {
			mixed |= record.Color(number(float32(uint8(from>>shift)), float32(uint8(to>>shift)))) << shift
		}
		return rgb(mixed)
	}
	elevation := 90 - math.Abs(90-float64(number(a.SunPitch, b.SunPitch))) // a pitch beyond the zenith comes down again
	f.set(prefix+"sun's elevation, colour and brightness", float32(elevation), color(a.SunColor, b.SunColor), number(a.SunBrightness, b.SunBrightness))
	f.set(prefix+"ambient", color(a.AmbientColor, b.AmbientColor), number(a.Ambient, b.Ambient))
	f.set(prefix+"fog", color(a.FogColor, b.FogColor), number(a.FogStart, b.FogStart), number(a.FogEnd, b.FogEnd))
}
