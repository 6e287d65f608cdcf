// Package routes bakes how the places of the world connect, from what the other stages make of the same records.
package routes

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/bake/internal/cells"
	"github.com/derethkit/derethkit/bake/internal/scenery"
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/bake/internal/terrain"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// Stage bakes routes on one goroutine.
type Stage struct {
	library *navmesh.Library
	builder *navmesh.Builder
	terrain *terrain.Stage
	scenery *scenery.Stage
	cells   cells.Stage

	task    *stage.Task
	subtask stage.Task // for running other stages; its warnings are dropped, since their own tasks report them
	sites   map[space.Landblock]*navmesh.Site
	reads   map[cache.Source]bool
}

// New returns the stage. All the stages of a bake share one library.
func New(library *navmesh.Library, ground *terrain.Stage, objects *scenery.Stage) *Stage {
	return &Stage{
		library: library, builder: navmesh.NewBuilder(library), terrain: ground, scenery: objects,
		sites: map[space.Landblock]*navmesh.Site{}, reads: map[cache.Source]bool{},
	}
}

// Routes bakes one tile.
func (s *Stage) Routes(t *stage.Task) cache.Value {
	s.task, s.subtask.Dats = t, t.Dats
	clear(s.sites)
	clear(s.reads)
	s.reads[cache.Source{ID: record.RegionID, Aspect: cache.RegionTerrain}] = true
	out := new(cache.Routes)
	for block := range cache.WholeTile.Landblocks(t.Line.Key.Landblock()) {
		routes, err := s.bakeBlock(block)
		if err != nil {
			t.Err = err
			return nil
		}
		if len(routes.Regions) > 0 {
			out.Blocks = append(out.Blocks, routes)
		}
	}
	for source := range s.reads {
		t.Depend(source.ID, source.Aspect)
	}
	slices.SortFunc(t.Line.Reads, func(a, b cache.Source) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Aspect, b.Aspect))
	})
	return out
}

func (s *Stage) bakeBlock(block space.Landblock) (cache.BlockRoutes, error) {
	own := *s.site(block)
	var ground space.Ground
	s.runStage(cache.KindTerrain, block, func(t *stage.Task) {
		if s.terrain.Ground(t, &ground) {
			own.Ground = &ground
		}
	})
	if own.Cells == nil {
		own.Cells = s.interior(&s.cells, block)
	}
	var neighbours []*navmesh.Site
	for _, next := range block.Neighbours() {
		if site := s.site(next); site.Objects != nil {
			neighbours = append(neighbours, site)
		}
	}
	mesh, err := s.builder.Build(&own, neighbours, nil)
	if err != nil {
		return cache.BlockRoutes{}, err
	}
	if mesh.Incomplete {
		s.task.Warn(stage.Cell(block.InfoID()), "has more solid faces than routes can be found among, so some ways may be missing")
	}
	links, err := mesh.Links(nil, func() (*physics.World, error) { return s.world(&own, neighbours, mesh.Overhangs) })
	return mesh.Summary(links), err
}

// world returns the physics of a landblock, and of the neighbours that reach into it.
func (s *Stage) world(own *navmesh.Site, neighbours []*navmesh.Site, overhangs uint16) (*physics.World, error) {
	sites := []*navmesh.Site{own}
	for _, n := range neighbours {
		if overhangs&navmesh.OverhangBit(own.Landblock, n.Landblock) == 0 {
			continue
		}
		site := *n
		s.runStage(cache.KindTerrain, n.Landblock, func(t *stage.Task) {
			if ground := new(space.Ground); s.terrain.Ground(t, ground) {
				site.Ground = ground
			}
		})
		sites = append(sites, &site)
	}
	return s.library.World(sites...)
}

// runStage runs another stage for a landblock, and notes what that reads.
func (s *Stage) runStage(kind cache.Kind, block space.Landblock, run func(*stage.Task)) {
	s.subtask.Start(cache.BlockKey(kind, block))
	run(&s.subtask)
	for _, source := range s.subtask.Line.Reads {
		s.reads[source] = true
	}
	s.task.Err = cmp.Or(s.task.Err, s.subtask.Err)
}

// site returns as much of a landblock as its neighbours need.
func (s *Stage) site(block space.Landblock) *navmesh.Site {
	if known := s.sites[block]; known != nil {
		return known
	}
	site := &navmesh.Site{Landblock: block}
	s.runStage(cache.KindObjects, block, func(t *stage.Task) { site.Objects, _ = s.scenery.Objects(t).(*cache.Objects) })
	if site.HasEntrances() {
		site.Cells = s.interior(new(cells.Stage), block)
	}
	s.sites[block] = site
	return site
}

// interior returns a landblock's rooms, which are valid until that stage is used again.
func (s *Stage) interior(rooms *cells.Stage, block space.Landblock) (interior *cache.Cells) {
	s.runStage(cache.KindCells, block, func(t *stage.Task) { interior, _ = rooms.Cells(t).(*cache.Cells) })
	if interior == nil {
		return nil
	}
	for i := range interior.Cells {
		s.reads[stage.Asset(interior.Cells[i].Environment)] = true
	}
	for i := range interior.Statics {
		s.reads[cache.Source{ID: interior.Statics[i].Model, Aspect: cache.ModelShape}] = true
	}
	return interior
}
