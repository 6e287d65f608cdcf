package sky

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// distance is the radius of the sky, in metres.
const distance = 1000

// dome is a gradient over the whole sky.
type dome struct {
	model   space.ID
	horizon paint.Color
}

// objects is the models that day groups share.
type objects struct {
	nightDome, twilightDome, blueDome, greyDome dome
	thinClouds, fairClouds, heavyClouds         space.ID
	stars, aurora, sun                          space.ID
	moon, amberMoon, redMoon                    space.ID
	thunderstorm                                []record.SkyObject
}

func addObjects(lib *library.Library) *objects {
	rnd := lib.Rand("sky")
	return &objects{
		nightDome:    addDome(lib, 0x040817, 0x0B1430, 0x18223E),
		twilightDome: addDome(lib, 0x27356E, 0x8A6C98, 0xEEA070),
		blueDome:     addDome(lib, 0x2A62C4, 0x5C9CE6, 0xB6D2EC),
		greyDome:     addDome(lib, 0x6E7A8C, 0x8C98A8, 0xAAB2BC),
		thinClouds:   addClouds(lib, paint.Clouds(rnd, 0.12, paint.Hex(0xFFFFFF), paint.Hex(0xE8EEF6))),
		fairClouds:   addClouds(lib, paint.Clouds(rnd, 0.36, paint.Hex(0xFFFFFF), paint.Hex(0xC8D2E2))),
		heavyClouds:  addClouds(lib, paint.Clouds(rnd, 0.8, paint.Hex(0xC4CAD2), paint.Hex(0x747C8A))),
		stars:        addStars(lib, paint.Stars(rnd)),
		sun:          addDisc(lib, paint.Glow(128, 0.07, paint.Hex(0xFFFFF4), paint.Hex(0xFFE6B0)), rising(), 480),
		moon:         addDisc(lib, paint.Moon(lib.Rand("moon"), paint.Hex(0xF2F0E4), paint.Hex(0xA2A8B4)), rising(), 110),
		amberMoon:    addDisc(lib, paint.Moon(lib.Rand("moon"), paint.Hex(0xFADCA4), paint.Hex(0xB89C7C)), rising(), 110),
		redMoon:      addDisc(lib, paint.Moon(rnd, paint.Hex(0xF0A888), paint.Hex(0xA05C50)), exact.Normalize(shape.V(0.2, 1, 0.33)), 60),
		aurora:       addAurora(lib, paint.Aurora(rnd)),
		thunderstorm: addThunderstorm(lib),
	}
}

// addBand adds the part of the sky between two elevations, seen from inside. It is made of triangles, so that any
// mapping from a direction to the texture will do.
func addBand(m *shape.Mesh, surface space.ID, low, high float32, uv func(direction shape.Vec, elevation float32) mgl32.Vec2) {
	const sides = 24
	corner := func(side int, elevation float32) shape.Corner {
		slope := shape.Around(elevation, 1, 0)
		direction := shape.Around(float32(side%sides*360/sides), slope[0], slope[1])
		return shape.Corner{At: exact.Scale(direction, distance), Normal: exact.Scale(direction, -1), UV: uv(direction, elevation)}
	}
	for side := range sides {
		a, b, c, d := corner(side+1, low), corner(side, low), corner(side, high), corner(side+1, high)
		if low > -90 {
			m.Faces = append(m.Faces, shape.Face{Surface: surface, Corners: []shape.Corner{a, b, c}})
		}
		if high < 90 {
			m.Faces = append(m.Faces, shape.Face{Surface: surface, Corners: []shape.Corner{a, c, d}})
		}
	}
}

func addDome(lib *library.Library, zenith, middle, horizon uint32) dome {
	picture := paint.Dome(paint.Hex(zenith), paint.Hex(middle), paint.Hex(horizon))
	surface := lib.Glowing(record.SurfaceAlpha, lib.Texture(picture, record.FormatA8R8G8B8), 0)
	var m shape.Mesh
	elevations := []float32{-90, -30, 0, 10, 25, 45, 70, 90}
	for i := 1; i < len(elevations); i++ {
		addBand(&m, surface, elevations[i-1], elevations[i], func(_ shape.Vec, elevation float32) mgl32.Vec2 {
			return mgl32.Vec2{0.5, exact.Lerp(0.996, 0.004, max(0, elevation)/90)}
		})
	}
	return dome{lib.Model(&m), paint.Hex(horizon)}
}

// overhead maps a direction onto a layer above, which sags to meet the horizon.
func overhead(sag, repeats float32) func(shape.Vec, float32) mgl32.Vec2 {
	return func(direction shape.Vec, _ float32) mgl32.Vec2 {
		reach := repeats / (direction[2] + sag)
		return mgl32.Vec2{direction[0] * reach, direction[1] * reach}
	}
}

// addClouds thins the clouds towards the horizon, band by band.
func addClouds(lib *library.Library, picture *image.NRGBA) space.ID {
	const fadingBands = 8
	texture := lib.Texture(picture, record.FormatA8R8G8B8)
	m := shape.Mesh{Scrolls: true}
	var surface space.ID
	elevations := []float32{1, 1.7, 2.4, 3.2, 4, 5, 6, 7.5, 10, 14, 20, 28, 40, 55, 72, 90}
	for i := 1; i < len(elevations); i++ {
		if i <= fadingBands {
			// It has no light of its own, so the keyframes' luminosity alone decides how bright it is.
			surface = lib.Add(&record.Surface{
				Type: record.SurfaceImage | record.SurfaceAlpha | record.SurfaceTranslucent, OrigTextureID: texture,
				Translucency: float32(fadingBands-i) / fadingBands,
			})
		}
		addBand(&m, surface, elevations[i-1], elevations[i], overhead(0.2, 0.5))
	}
	return lib.Model(&m)
}

func addStars(lib *library.Library, picture *image.NRGBA) space.ID {
	surface := lib.Glowing(record.SurfaceAdditive, lib.Texture(picture, record.FormatR8G8B8), 0)
	var m shape.Mesh
	elevations := []float32{2, 15, 30, 50, 70, 90}
	for i := 1; i < len(elevations); i++ {
		addBand(&m, surface, elevations[i-1], elevations[i], overhead(1, 4))
	}
	return lib.Model(&m)
}

// rising is on the horizon south of east. A sky object turns about the north axis, so this passes south of the zenith.
func rising() shape.Vec { return shape.Around(-35, 1, 0) }

// addDisc puts a picture in the sky.
func addDisc(lib *library.Library, picture *image.NRGBA, direction shape.Vec, side float32) space.ID {
	var m shape.Mesh
	m.Panel(lib.Glowing(record.SurfaceAlpha, lib.Texture(picture, record.FormatA8R8G8B8), 0),
		shape.Facing(exact.Scale(direction, distance), exact.Scale(direction, -1), side))
	return lib.Model(&m)
}

// addAurora makes a curtain round the sky, which stands highest in the north and sinks from sight in the south.
func addAurora(lib *library.Library, picture *image.NRGBA) space.ID {
	const sides, wraps = 36, 3
	surface := lib.Glowing(record.SurfaceAdditive, lib.Texture(picture, record.FormatR8G8B8), 0)
	corner := func(side int, v float32) shape.Corner {
		degrees := float32(side % sides * 360 / sides)
		hem := exact.MulAdd(shape.Around(degrees, 1, 0)[1], 22, -15) + shape.Around(degrees*5, 1.5, 0)[0]
		slope := shape.Around(exact.MulAdd(1-v, 22, hem), 1, 0)
		direction := shape.Around(degrees, slope[0], slope[1])
		return shape.Corner{At: exact.Scale(direction, distance), Normal: exact.Scale(direction, -1), UV: mgl32.Vec2{float32(side*wraps) / sides, v}}
	}
	m := shape.Mesh{Scrolls: true}
	for side := range sides {
		a, b, c, d := corner(side+1, 1), corner(side, 1), corner(side, 0), corner(side+1, 0)
		m.Faces = append(m.Faces, shape.Face{Surface: surface, Corners: []shape.Corner{a, b, c}}, shape.Face{Surface: surface, Corners: []shape.Corner{a, c, d}})
	}
	return lib.Model(&m)
}
