package town

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/creature"
	"github.com/derethkit/derethkit/internal/demo/land"
	"github.com/derethkit/derethkit/internal/demo/nature"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// plot is where a house stands and the way that its front faces. A building collides only through the land cell that
// holds its origin, so each has a cell to itself and keeps within it.
type plot struct{ x, y, heading float32 }

func (p plot) frame() space.Frame {
	return shape.Stand(shape.V(p.x, p.y, land.VillageLevel), p.heading)
}

// position returns a point that is given in the plot's own space, facing so many degrees from the plot's front.
func (p plot) position(at shape.Vec, heading float32) space.Position {
	frame := shape.Stand(p.frame().Apply(at), float32(int(p.heading+heading+180)%360-180))
	if frame.Orientation.V[2] == 0 {
		frame.Orientation = mgl32.QuatIdent() // which has no negative zero to print
	}
	for axis, metres := range frame.Origin {
		frame.Origin[axis] = float32(math.Round(float64(metres)*100) / 100)
	}
	return space.Position{Cell: land.VillageBlock.CellAt(frame.Origin[0], frame.Origin[1]), Frame: frame}
}

// The houses that can be entered. Their cells are numbered in this order.
func innPlot() plot     { return plot{82.5, 109, 90} }
func lodgePlot() plot   { return plot{109, 133, 270} }
func cottagePlot() plot { return plot{109.5, 82, 270} }

func windmillPlot() plot { return plot{60, 156, 150} }

// enterableDepth is the depth of all three.
const enterableDepth = 12

// The lodge's roof is pitched at 56 degrees.
const lodgeWidth, lodgeRise = 9, 6.7

// Village writes the village, and returns its records for the cell dat.
func (tb *Builder) Village(wild *nature.Models) []record.Record {
	info := &record.LandBlockInfo{Header: record.Header{ID: land.VillageBlock.InfoID()}}
	white, ochre, rose := tb.plasters[0], tb.plasters[1], tb.plasters[2]
	var houses []placement
	var chimneys []record.Stab
	smoke := tb.smoke()
	for i, house := range []struct {
		plot
		design
	}{
		{innPlot(), design{12, enterableDepth, 2, 4.6, false, tb.rubble, white, tiled, 0, 1, Inside{Cellar: true, Upstairs: true}}},
		{lodgePlot(), design{lodgeWidth, enterableDepth, 1, lodgeRise, false, tb.ashlar, ochre, shingled, 2, 1, Inside{}}},
		{cottagePlot(), design{10, enterableDepth, 1, 4.2, true, white, white, thatched, 1, 2, Inside{}}},
		{plot{84, 128, 90}, design{10, 8, 2, 3.8, true, tb.brick, ochre, slated, 1, 0, Inside{}}},
		{plot{84.5, 152, 90}, design{8, 9, 2, 4.2, false, tb.ashlar, rose, tiled, 0, 0, Inside{}}},
		{plot{83, 82, 90}, design{12, 9, 2, 4, true, tb.ashlar, white, slated, 2, 0, Inside{}}},
		{plot{84, 61, 90}, design{9, 8, 1, 3.8, false, ochre, ochre, thatched, 0, 0, Inside{}}},
		{plot{108, 60, 270}, design{9, 9, 2, 4.4, false, tb.brick, white, tiled, 1, 0, Inside{}}},
		{plot{83, 37, 84}, design{11, 8, 1, 3.6, true, tb.rubble, rose, shingled, 1, 0, Inside{}}},
		{plot{109, 36, 275}, design{9, 13, 1, 4.4, false, tb.boards, tb.planks, thatched, 2, 0, Inside{}}},
		{plot{129, 108, 180}, design{11, 8, 2, 3.9, true, tb.rubble, rose, tiled, 1, 0, Inside{}}},
		{plot{133, 83, 0}, design{9, 8, 1, 3.6, true, tb.brick, white, slated, 0, 0, Inside{}}},
		{plot{60, 108, 180}, design{9, 9, 1, 4.2, false, rose, rose, thatched, 1, 0, Inside{}}},
		{plot{59, 84, 0}, design{8, 8, 2, 3.8, false, tb.rubble, ochre, shingled, 0, 0, Inside{}}},
	} {
		houses = append(houses, placement{tb.house(house.design, true), house.frame()})
		if house.exits > 0 || i%3 == 1 {
			chimneys = append(chimneys, record.Stab{ID: smoke, Frame: shape.Within(house.frame(), shape.Stand(house.chimney(), 0))})
		}
	}
	records := append([]record.Record{info}, placeAll(info, houses...)...)
	tb.tower().Place(info, plot{110, 160, 252}.frame())
	tb.windmill().Place(info, windmillPlot().frame())
	sails := record.Stab{ID: tb.sails(), Frame: windmillPlot().frame()}
	info.Objects = slices.Concat(tb.streets(wild), chimneys, tb.ornaments(), tb.exhibition(), []record.Stab{sails})
	return records
}

// streets furnishes the crossroads at (96, 96), the market north-east of it and the gardens.
func (tb *Builder) streets(wild *nature.Models) (stabs []record.Stab) {
	rnd, p := tb.lib.Rand("village"), tb.props
	put := func(id space.ID, x, y, heading float32) {
		stabs = append(stabs, stab(id, x, y, land.VillageLevel, heading))
	}
	plant := func(kinds []space.ID, places ...[2]float32) {
		for _, at := range places {
			put(rng.Pick(rnd, kinds), at[0], at[1], rnd.Between(0, 360))
		}
	}
	fence := func(x, y float32, sections int, northwards bool) {
		for i := range sections {
			along := float32(i*fenceLength) + fenceLength/2.0
			if northwards {
				put(p.fence, x, y+along, 90)
			} else {
				put(p.fence, x+along, y, 0)
			}
		}
	}

	put(p.well, 106, 109, 60)
	put(p.stalls[2], 105, 118, 235)
	put(p.stalls[1], 114, 114, 230)
	put(p.stalls[0], 116, 105, 265)
	put(p.signpost, 101.3, 101.6, 0)
	put(p.brazier, 110.5, 103, 0)
	put(p.bench, 89.2, 113, 90)
	plant([]space.ID{p.barrel}, [][2]float32{{89.3, 104}, {89.2, 105.1}, {102.4, 120.5}, {117, 111}, {102.5, 39}}...)
	plant([]space.ID{p.crate}, [][2]float32{{108, 116}, {117, 102}, {89.4, 122}, {102.2, 77.6}}...)
	plant([]space.ID{p.haystack}, [][2]float32{{124, 34}, {130, 40}, {126, 47}, {48, 140}, {66, 138}}...)
	for _, y := range []float32{48, 72, 103, 118, 142, 166} {
		plant([]space.ID{p.lamp}, [2]float32{90.9, y - 1}, [2]float32{101.1, y + 8})
	}
	plant([]space.ID{p.lamp}, [][2]float32{{52, 101}, {72, 91}, {122, 91}, {142, 101}}...)

	for _, run := range [][3]float32{{90, 43.5, 4}, {90, 66.5, 3}, {90, 134, 4}, {90, 157, 6}, {102, 42, 4}, {102, 65.5, 3}, {102, 139, 5}} {
		fence(run[0], run[1], int(run[2]), true)
		for i := range int(run[2]) {
			behind := exact.Lerp(96, run[0], 1.25)
			plant(wild.Flowers, [2]float32{behind + rnd.Between(-0.4, 0.4), run[1] + float32(i*fenceLength) + 1})
		}
	}
	fence(120, 28, 6, false)
	fence(138, 28, 8, true)
	fence(120, 52, 6, false)
	fence(66, 102, 3, false)
	fence(117, 90, 3, false)

	plant(wild.Cherries, [][2]float32{{86, 139.5}, {110, 123}, {107, 71}, {70, 116}, {142, 110}, {85, 49}}...)
	plant(wild.Oaks, [][2]float32{{123, 124}, {70, 132}, {69, 70}, {123, 68}, {127, 146}}...)
	plant(wild.Maples, [][2]float32{{107, 146}, {48, 116}, {146, 80}}...)
	plant(wild.Birches, [][2]float32{{84, 167}, {79, 143}, {109, 48}, {72, 86}, {120, 170}}...)
	plant(wild.Poplars, [][2]float32{{88, 178}, {104, 180}, {88, 188}, {104, 190}, {88, 20}, {104, 20}, {88, 8}, {104, 8}}...)
	plant(wild.Bushes, [][2]float32{{88, 119}, {87.5, 101.8}, {103, 126.6}, {104.5, 154}, {89, 89}, {103.5, 88.6}, {122, 103}, {66, 89}}...)
	plant(wild.Flowers, [][2]float32{{89.7, 125}, {89.7, 131.5}, {102.3, 130}, {102.3, 136}, {103.4, 106}, {104, 112}, {89.8, 115.5}, {103, 103}}...)
	put(creature.AddFox(tb.lib), 96, 110, 0)
	return stabs
}
