package bulk

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

const retailSurfaces = 6152

// surfaceTypes deals out retail's 16 types of Surface in its proportions, and each at least once if there is room.
func surfaceTypes(rnd *rng.Rand, count int) []record.SurfaceType {
	var types []record.SurfaceType
	for _, rarer := range []record.Entry[record.SurfaceType, int]{
		{Key: 0x4, Value: 640}, {Key: 0x10102, Value: 161}, {Key: 0x12, Value: 156}, {Key: 0x1, Value: 79}, {Key: 0x11, Value: 73},
		{Key: 0x102, Value: 47}, {Key: 0x14, Value: 27}, {Key: 0x104, Value: 22}, {Key: 0x10104, Value: 19}, {Key: 0x10004, Value: 12},
		{Key: 0x10002, Value: 7}, {Key: 0x10112, Value: 2}, {Key: 0x10011, Value: 1}, {Key: 0x112, Value: 1}, {Key: 0x10114, Value: 1},
	} {
		for range max(1, rarer.Value*count/retailSurfaces) {
			types = append(types, rarer.Key)
		}
	}
	for len(types) < count {
		types = append(types, record.SurfaceImage)
	}
	rng.Shuffle(rnd, types)
	return types
}

func newSurface(rnd *rng.Rand, kind record.SurfaceType, texture space.ID) *record.Surface {
	s := &record.Surface{Type: kind, OrigTextureID: texture, Diffuse: rnd.Between(0.8, 1)}
	if !s.Textured() {
		s.OrigTextureID, s.ColorValue = 0, randomColor(rnd).Packed()
	}
	if kind&record.SurfaceTranslucent != 0 {
		s.Translucency = rnd.Between(0.2, 0.6)
	}
	if kind&record.SurfaceAdditive != 0 {
		s.Luminosity = 1
	}
	return s
}
