package bulk

import (
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/demo/library"
	"github.com/derethkit/derethkit/internal/demo/rng"
)

// Counts of the game's degrade tables: all of them, the editor markers, and those with three levels before the empty
// one (assuming that the others have two). Then counts of levels for each billboard mode.
const (
	retailTables, retailMarkers, retailLongTables = 4131, 11, 1951
	retailUpright, retailFacing, retailAboutY     = 573, 259, 11
)

// degradeTable returns a table for a model and its reduced version. Its distances are ones that the game's tables have.
func degradeTable(rnd *rng.Rand, near, far space.ID) *record.GfxObjDegradeInfo {
	if rnd.Below(retailTables) < retailMarkers {
		return library.Degrades(library.Level{Model: near, Mode: library.Fixed})
	}
	distances := rng.Pick(rnd, [][]float32{{12, 45}, {25, 50}, {50, 100}, {50, 200}})
	if rnd.Below(retailTables) < retailLongTables {
		distances = rng.Pick(rnd, [][]float32{{25, 50, 100}, {50, 100, 200}, {48, 64, 390}})
	}
	levels := make([]library.Level, len(distances))
	for i, until := range distances {
		levels[i] = library.Level{Model: far, Mode: library.Fixed, Until: until}
	}
	levels[0].Model = near
	levels[len(levels)-1].Mode = farthestMode(rnd)
	return library.Degrades(levels...)
}

func farthestMode(rnd *rng.Rand) library.Mode {
	switch n := rnd.Below(retailTables); {
	case n < retailUpright:
		return library.Upright
	case n < retailUpright+retailFacing:
		return library.FacingViewer
	case n < retailUpright+retailFacing+retailAboutY:
		return library.AboutY
	}
	return library.Fixed
}
