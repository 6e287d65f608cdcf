//go:build cgo

package render

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/stream"
	"github.com/derethkit/derethkit/runtime/internal/world"
)

// landscape is the terrain out to the view distance.
type landscape struct {
	terrain *terrainPass
	grounds *stream.Stream[*groundBlock]
}

func newLandscape(w *world.World, radius int) (*landscape, error) {
	terrain, err := newTerrainPass(w)
	if err != nil {
		return nil, err
	}
	return &landscape{terrain, stream.New(terrain, radius)}, nil
}

func (l *landscape) layers() []layer { return []layer{l.grounds} }

func (l *landscape) setRadius(radius int) { l.grounds.SetRadius(radius) }

func (l *landscape) counts() (resident, waiting int) { return l.grounds.Counts() }

func (l *landscape) draw(origin space.Landblock, inView *frustum) {
	l.terrain.draw(l.grounds, origin, inView)
}
