package land

import (
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/rng"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// cliffHeight is the step from one vertex to the next that stops a walker whatever the hills beneath it do, in metres.
// On level ground 27 m would do.
const cliffHeight = 52

// A landform changes the site at an offset from its middle. Offsets and sizes count vertices, and x runs along it.
type landform struct {
	length, width float32 // how far it reaches from its middle, along x and y
	alter         func(s *site, x, y float32)
}

// addLandforms puts obstacles on the mainland: long ridges, then a small landform about every 1.5 km, then great lakes.
func (m *Map) addLandforms(seed uint64, sites []site) {
	level := func(x, y int) float32 { return max(8, min(m.siteAt(float32(x), float32(y)).height, 70)) }
	m.scatter(sites, rng.New(seed, "ridges", 0), 230, func(rnd *rng.Rand, _, _ int) landform {
		return ridge(rnd.Between(70, 130), rnd.Between(-45, 45))
	})
	m.scatter(sites, rng.New(seed, "landforms", 0), 62, func(rnd *rng.Rand, x, y int) landform {
		radius := rnd.Between(15, 24)
		switch kind := rnd.Below(20); {
		case kind < 4:
			return lake(radius, level(x, y))
		case kind < 8:
			return plateau(radius-3, true)
		case kind < 9:
			return plateau(radius-8, false)
		case kind < 13:
			return deadEnd(radius)
		case kind < 17:
			return ridge(radius+12, rnd.Between(-40, 40))
		}
		return wood(radius - 7)
	})
	m.scatter(sites, rng.New(seed, "great lakes", 0), 340, func(rnd *rng.Rand, x, y int) landform {
		if rnd.Chance(0.5) {
			return lakeWithIsland(rnd.Between(46, 60), level(x, y))
		}
		return lakeWithIsthmus(rnd.Between(50, 70), level(x, y))
	})
}

// scatter puts a landform near the middle of each square of a grid, at any heading and with its outline bent by noise.
func (m *Map) scatter(sites []site, rnd *rng.Rand, spacing int, choose func(rnd *rng.Rand, x, y int) landform) {
	for west := m.west; west < m.west+m.columns; west += spacing {
		for south := m.south; south < m.south+m.rows; south += spacing {
			x, y := west+spacing/3+rnd.Below(spacing/3), south+spacing/3+rnd.Below(spacing/3)
			m.stamp(sites, choose(rnd, x, y), x, y, shape.Around(rnd.Between(0, 360), 1, 0))
		}
	}
}

// stamp applies a landform to the mainland round a vertex. It leaves the sea and the beaches alone.
func (m *Map) stamp(sites []site, form landform, middleX, middleY int, along shape.Vec) {
	const bend, beach = 6, 4
	reach := int(exact.Hypot(form.length, form.width)) + bend
	for x := max(m.west, middleX-reach); x <= min(m.west+m.columns-1, middleX+reach); x++ {
		for y := max(m.south, middleY-reach); y <= min(m.south+m.rows-1, middleY+reach); y++ {
			s, east, north := &sites[m.index(x, y)], float32(x-middleX), float32(y-middleY)
			u := exact.Mul(east, along[0]) + exact.Mul(north, along[1])
			v := exact.Mul(north, along[0]) - exact.Mul(east, along[1])
			if exact.Abs(u) > form.length+bend || exact.Abs(v) > form.width+bend || s.inland < beach || !onMainland(x, y) {
				continue
			}
			u += signedNoise(m.coast, float32(x), float32(y), 19, 1, bend)
			v += signedNoise(m.woods, float32(x), float32(y), 19, 1, bend)
			form.alter(s, u, v)
		}
	}
}

// ridge is a wall of rock with a pass at one point of its length, unless that lies beyond its end.
func ridge(length, pass float32) landform {
	const halfWidth, halfPass, crest = 2.5, 2, 30
	return landform{length, halfWidth, func(s *site, x, y float32) {
		if exact.Abs(x) < length && exact.Abs(y) < halfWidth && exact.Abs(x-pass) > halfPass {
			s.height += exact.MulAdd(1-exact.Abs(y)/halfWidth, crest, cliffHeight)
		}
	}}
}

// deadEnd is a valley between cliffs that is open at one end.
func deadEnd(length float32) landform {
	const thickness = 3.5
	outer := exact.Mul(length, 0.6)
	return landform{length, outer, func(s *site, x, y float32) {
		fromFloor := exact.Hypot(max(0, x-(length-outer)), y)
		if x > -length && fromFloor < outer && fromFloor > outer-thickness {
			s.height += cliffHeight
		}
	}}
}

// plateau has cliffs all round, but for one ramp if it is to have a way up.
func plateau(radius float32, wayUp bool) landform {
	const rampLength, halfRamp = 9, 2
	return landform{radius, radius, func(s *site, x, y float32) {
		switch {
		case exact.Hypot(x, y) >= radius:
		case wayUp && x > 0 && exact.Abs(y) < halfRamp:
			s.height += exact.Mul(cliffHeight, min(1, (radius-x)/rampLength))
		default:
			s.height += cliffHeight
		}
	}}
}

// wood is where trees and boulders stand a few metres apart.
func wood(radius float32) landform {
	return landform{radius, radius, func(s *site, x, y float32) {
		if exact.Hypot(x, y) < radius {
			s.denseWood = true
		}
	}}
}

// lakeBank is how far from a lake the land slopes towards it.
const lakeBank = 9

// flood makes a site part of a lake or of its bank, given how far it is from the water.
func (s *site) flood(fromWater, level float32) {
	const fromSea = 14 // leaves room for a bank behind the beach
	fromWater = max(fromWater, fromSea-s.inland)
	s.height = exact.Lerp(s.height, level, rng.Ease(lakeBank, 1.2, fromWater))
	s.fromLake = min(s.fromLake, fromWater)
}

// lake can be waded round its edge. What stops a walker is the landblocks that are all water.
func lake(radius, level float32) landform {
	return landform{radius + lakeBank, radius + lakeBank, func(s *site, x, y float32) {
		s.flood(exact.Hypot(x, y)-radius, level)
	}}
}

// lakeWithIsland has water enough round its island for an unbroken ring of such landblocks.
func lakeWithIsland(radius, level float32) landform {
	const water = 34
	return landform{radius + lakeBank, radius + lakeBank, func(s *site, x, y float32) {
		fromMiddle := exact.Hypot(x, y)
		s.flood(max(fromMiddle-radius, radius-water-fromMiddle), level)
	}}
}

// lakeWithIsthmus is cut in two by a strip of land.
func lakeWithIsthmus(radius, level float32) landform {
	const halfStrip, stretch = 2, 1.5
	length := exact.Mul(radius, stretch)
	return landform{length + stretch*lakeBank, radius + lakeBank, func(s *site, x, y float32) {
		s.flood(max(exact.Hypot(x/stretch, y)-radius, halfStrip-exact.Abs(x)), level)
	}}
}
