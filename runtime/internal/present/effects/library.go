package effects

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

const (
	defaultRange = 100 // metres within which the game shows a particle whose mesh has no levels of detail
	maxRange     = 500
)

// library loads and caches the data of effects. It is safe for concurrent use, and gives nil for what is absent or
// unusable.
type library struct {
	cache       *cache.Cache
	scripts     *loadCache[script]
	tables      *loadCache[cache.ScriptTable]
	emitterDefs *loadCache[emitterDef]
	meshes      *loadCache[meshExtent]
	prototypes  *loadCache[prototype] // of animated models only
}

// meshExtent is a mesh's bounding radius, and its draw distance as a particle.
type meshExtent struct{ radius, drawDistance float32 }

func newLibrary(c *cache.Cache) *library {
	l := &library{cache: c}
	l.scripts = newLoadCache(l.loadScript)
	l.tables = newLoadCache(func(id space.ID) (*cache.ScriptTable, error) { return cache.Lookup[cache.ScriptTable](c, id) })
	l.emitterDefs = newLoadCache(l.loadEmitterDef)
	l.meshes = newLoadCache(l.loadExtent)
	l.prototypes = newLoadCache(l.loadPrototype)
	return l
}

func (l *library) loadScript(id space.ID) (*script, error) {
	baked, err := cache.Lookup[cache.Script](l.cache, id)
	if baked == nil {
		return nil, err
	}
	return newScript(baked), nil
}

func (l *library) loadEmitterDef(id space.ID) (*emitterDef, error) {
	baked, err := cache.Lookup[cache.Emitter](l.cache, id)
	if baked == nil {
		return nil, err
	}
	mesh, err := l.meshes.get(baked.HwGfxObjID)
	if mesh == nil {
		return nil, err
	}
	return newEmitterDef(baked, *mesh), nil
}

func (l *library) loadExtent(id space.ID) (*meshExtent, error) {
	model, err := cache.Lookup[cache.Model](l.cache, id)
	if model == nil {
		return nil, err
	}
	corner := model.Mesh.Bounds.Max
	for i, least := range model.Mesh.Bounds.Min {
		corner[i] = max(corner[i], -least)
	}
	e := &meshExtent{drawDistance: defaultRange}
	if exact.Finite(corner.LenSqr()) {
		e.radius = corner.Len()
	}
	table, err := cache.Lookup[cache.Degrade](l.cache, model.Degrade)
	if table != nil && len(table.Degrades) > 0 {
		// The last level is the one that draws nothing.
		e.drawDistance = table.Degrades[max(0, len(table.Degrades)-2)].MaxDist
		if !(e.drawDistance < maxRange) {
			e.drawDistance = maxRange
		}
	}
	return e, err
}
