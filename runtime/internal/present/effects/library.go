package effects

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	defaultRange = 100 // metres within which the game shows a particle whose mesh has no levels of detail
	longestRange = 500
)

// library reads what effects are made of. It is safe for concurrent use, and gives nil for what is absent or unusable.
type library struct {
	cache   *cache.Cache
	scripts shelf[script]
	tables  shelf[cache.ScriptTable]
	sprays  shelf[spray]
	meshes  shelf[extent]
	roles   shelf[role] // of lively models only
}

// extent is how far a mesh reaches from its origin, and within what distance it is shown as a particle.
type extent struct{ radius, shownWithin float32 }

func newLibrary(c *cache.Cache) *library {
	l := &library{cache: c}
	l.scripts.load, l.sprays.load, l.meshes.load, l.roles.load = l.loadScript, l.loadSpray, l.loadExtent, l.loadRole
	l.tables.load = func(id space.ID) (*cache.ScriptTable, error) { return cache.Lookup[cache.ScriptTable](c, id) }
	return l
}

func (l *library) loadScript(id space.ID) (*script, error) {
	baked, err := cache.Lookup[cache.Script](l.cache, id)
	if baked == nil {
		return nil, err
	}
	return newScript(baked), nil
}

func (l *library) loadSpray(id space.ID) (*spray, error) {
	baked, err := cache.Lookup[cache.Emitter](l.cache, id)
	if baked == nil {
		return nil, err
	}
	mesh, err := l.meshes.get(baked.HwGfxObjID)
	if mesh == nil {
		return nil, err
	}
	return newSpray(baked, *mesh), nil
}

func (l *library) loadExtent(id space.ID) (*extent, error) {
	model, err := cache.Lookup[cache.Model](l.cache, id)
	if model == nil {
		return nil, err
	}
	corner := model.Mesh.Bounds.Max
	for i, least := range model.Mesh.Bounds.Min {
		corner[i] = max(corner[i], -least)
	}
	e := &extent{shownWithin: defaultRange}
	if exact.Finite(corner.LenSqr()) {
		e.radius = corner.Len()
	}
	table, err := cache.Lookup[cache.Degrade](l.cache, model.Degrade)
	if table != nil && len(table.Degrades) > 0 {
		// The last level is the one that draws nothing.
		e.shownWithin = table.Degrades[max(0, len(table.Degrades)-2)].MaxDist
		if !(e.shownWithin < longestRange) {
			e.shownWithin = longestRange
		}
	}
	return e, err
}
