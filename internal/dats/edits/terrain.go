package edits

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/platform/suggest"
)

// needLand refuses a place that is not on the land.
func (e *editor) needLand(at place) error {
	if at.Cell.Indoors() {
		return fmt.Errorf("%v is a room; give a place outdoors", at.Cell)
	}
	_, err := e.land(at.Cell.Landblock())
	return err
}

func (e *editor) raise(t *table) error {
	const tallest = 10000
	brush, how := readBrush(t), t.exactlyOne("by", "to")
	metres := t.number(how, -tallest, tallest)
	if t.err != nil {
		return t.err
	}
	if err := e.needLand(brush.at); err != nil {
		return t.errorAt("at", err)
	}
	region, err := e.loadRegion()
	if err != nil {
		return err
	}
	heights := region.LandDefs.LandHeightTable[:]
	lowest, highest := slices.Min(heights), slices.Max(heights)
	before, clamped := map[space.Landblock]*space.Ground{}, false
	for v, strength := range brush.vertices {
		slots, err := e.slotsOf(v)
		if err != nil {
			return err
		} else if slots == nil {
			continue
		}
		old := slots[0].terrain.Heights[slots[0].index]
		wanted := exact.MulAdd(metres, strength, heights[old])
		if how == "to" {
			wanted = exact.Lerp(heights[old], metres, strength)
		}
		clamped = clamped || wanted < lowest || wanted > highest
		step := nearestStep(heights, old, wanted)
		for _, s := range slots {
			if before[s.id] == nil && s.terrain.Heights[s.index] != step {
				before[s.id] = s.ground(region)
			}
			s.terrain.Heights[s.index] = step
		}
	}
	if clamped {
		e.warn("the ground can only lie between %v and %v m, and stops there", lowest, highest)
	} else if len(before) == 0 {
		e.warn("this changes nothing: the ground is at the nearest of the heights that it can have")
	}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if err := e.keepOnGround(e.landblocks[id], before[id], e.landblocks[id].ground(region)); err != nil {
			return err
		}
	}
	return nil
}

// nearestStep returns the entry of the height table that is nearest to a height. Half a step counts as a whole one.
func nearestStep(heights []float32, old uint8, wanted float32) uint8 {
	best := old
	for i, height := range heights {
		miss, bestMiss := exact.Abs(height-wanted), exact.Abs(heights[best]-wanted)
		if miss < bestMiss || miss == bestMiss && exact.Abs(height-heights[old]) > exact.Abs(heights[best]-heights[old]) {
			best = uint8(i)
		}
	}
	return best
}

// keepOnGround lifts and lowers the objects that stood on the ground. Buildings cannot tilt, so they stay, and so
// does what belongs to them.
func (e *editor) keepOnGround(b *landblock, before, after *space.Ground) error {
	const onGround = 0.25 // metres above or below it
	fixed := map[int]bool{}
	for i := range b.info.Buildings {
		fixtures, err := e.fixturesOf(building{b, i})
		if err != nil {
			return err
		}
		for _, index := range fixtures {
			fixed[index] = true
		}
	}
	for i := range b.info.Objects {
		origin := &b.info.Objects[i].Frame.Origin
		was, _ := before.At(origin[0], origin[1])
		is, _ := after.At(origin[0], origin[1])
		if !fixed[i] && is != was && exact.Abs(origin[2]-was) <= onGround {
			origin[2] = is + (origin[2] - was)
		}
	}
	return nil
}

func (e *editor) paint(t *table) error {
	region, err := e.loadRegion()
	if err != nil {
		return err
	}
	var mask, bits space.Sample
	if t.has("terrain") {
		kind := parseValue(t, "terrain", t.Get("terrain"), func(text string) (int, error) { return parseTerrain(region, text) })
		mask, bits = space.NewSample(31, 0, 0), space.NewSample(kind, 0, 0)
	}
	if t.has("scenery") {
		mask, bits = mask|space.NewSample(0, 31, 0), bits|space.NewSample(0, t.integer("scenery", 0, 31), 0)
	}
	if mask == 0 {
		t.exactlyOne("terrain", "scenery")
	}
	brush := readBrush(t)
	if t.err != nil {
		return t.err
	}
	if err := e.needLand(brush.at); err != nil {
		return t.errorAt("at", err)
	}
	for v := range brush.vertices {
		if err := e.changeSample(v, func(s space.Sample) space.Sample { return s&^mask | bits }); err != nil {
			return err
		}
	}
	return nil
}

// parseTerrain reads the number of one of the Region's terrain types, or its name with or without spaces.
func parseTerrain(region *record.Region, text string) (int, error) {
	const storable = 32
	plain := strings.NewReplacer(" ", "", "_", "", "-", "").Replace
	var names []string
	for i, t := range region.TerrainInfo.TerrainTypes[:min(storable, len(region.TerrainInfo.TerrainTypes))] {
		if text == strconv.Itoa(i) || strings.EqualFold(plain(text), plain(t.TerrainName)) {
			return i, nil
		}
		names = append(names, t.TerrainName)
	}
	return 0, fmt.Errorf("%.40q is not a type of terrain; %s", text, suggest.Among(text, names))
}

func (e *editor) changeSample(v vertex, change func(space.Sample) space.Sample) error {
	slots, err := e.slotsOf(v)
	for _, s := range slots {
		s.terrain.Terrain[s.index] = change(s.terrain.Terrain[s.index])
	}
	return err
}

func (e *editor) road(t *table) error {
	var stops []vertex
	addStop := func(key string, n *fields.Node) {
		stops = append(stops, parseValue(t, key, n, func(text string) (vertex, error) {
			at, err := parsePlace(text)
			if err != nil {
				return vertex{}, err
			}
			return nearestVertex(at.Position), e.needLand(at)
		}))
	}
	addStop("from", t.need("from"))
	for _, via := range t.list("via") {
		addStop("via", &via)
	}
	addStop("to", t.need("to"))
	erase := t.flag("erase")
	if t.err != nil {
		return t.err
	}
	change := func(s space.Sample) space.Sample {
		if erase {
			return s &^ space.NewSample(0, 0, 3)
		}
		return s | space.NewSample(0, 0, max(1, s.Road()))
	}
	for i := range stops[1:] {
		for v := range line(stops[i], stops[i+1]) {
			if err := e.changeSample(v, change); err != nil {
				return err
			}
		}
	}
	return nil
}
