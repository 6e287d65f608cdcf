package navmesh

import (
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
)

// World returns the physics of some sites, without scenery.
func (l *Library) World(sites ...*Site) (*physics.World, error) {
	w := new(physics.World)
	for _, site := range sites {
		var outdoors *cache.Outdoors
		if site.Ground != nil {
			outdoors = &cache.Outdoors{Terrain: cache.Terrain{Ground: *site.Ground}}
			if site.Objects != nil {
				outdoors.Objects = *site.Objects
			}
		}
		block, err := l.Physics.Build(site.Landblock, outdoors, site.Cells)
		if err != nil {
			return nil, err
		}
		w.Add(block)
	}
	return w, nil
}
