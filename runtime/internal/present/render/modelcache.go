//go:build cgo

package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
)

// keepFrames is how many frames a cache entry is kept after its last use.
const keepFrames = 512

// cacheKey identifies either a GfxObj or an entity's model of several parts.
type cacheKey struct {
	mesh      space.ID
	multipart *appearance.Model
}

// cacheEntry holds a model for each part. The models are shared; only the recoloured palette is its own.
type cacheEntry struct {
	parts    []cachedPart
	dyeRow   uint16     // of colors, once that is uploaded
	colors   *palette   // nil if nothing is recoloured
	keys     []modelKey // of the parts
	err      error
	ready    bool
	lastUsed int
}

type cachedPart struct {
	model  *model
	scale  mgl32.Vec3
	radius float32 // of the scaled part, about its own origin
}

var noParts cacheEntry

// shownModel is the entry that an entity was last drawn with. Entities may share an entry, so each has its own age.
type shownModel struct {
	model    *appearance.Model // that the entry was loaded for
	entry    *cacheEntry
	lastUsed int
}

type loadRequest struct {
	cacheKey
	*cacheEntry
}

// modelCache loads, in the background, the models that belong to no landblock: entities, particles, animated static
// objects and the sky.
type modelCache struct {
	assets    *assets
	entries   map[cacheKey]*cacheEntry
	shown     map[*appearance.PosedModel]*shownModel // drawn until the entity's new model has loaded
	requests  chan loadRequest
	results   chan *cacheEntry
	pending   int
	queueFull bool // a request was dropped in this frame
	frame     int

	// The mesh that was last asked for in this frame, since particles ask for the same one many times over.
	lastID   space.ID
	lastMesh *model
}

func newModelCache(a *assets) *modelCache {
	const queued = 64
	c := &modelCache{
		assets: a, entries: map[cacheKey]*cacheEntry{}, shown: map[*appearance.PosedModel]*shownModel{},
		requests: make(chan loadRequest, queued), results: make(chan *cacheEntry, queued),
	}
	go func() {
		for r := range c.requests {
			r.err = r.load(a)
			c.results <- r.cacheEntry
		}
	}()
	return c
}

func (r loadRequest) load(a *assets) error {
	if r.multipart == nil {
		key := modelKey{meshKey: meshKey{id: r.mesh}}
		mdl, err := a.acquire(key, nil)
		r.keys, r.parts = []modelKey{key}, []cachedPart{{model: mdl}}
		return err
	}
	if r.multipart.Colors != nil {
		r.colors = newPalette(r.multipart.Colors)
	}
	for i := range r.multipart.Parts {
		part := &r.multipart.Parts[i]
		key, mdl, err := a.acquirePart(part)
		r.keys = append(r.keys, key)
		if err != nil {
			return err
		}
		radius := (mdl.bounds.centre.Len() + mdl.bounds.radius) * max(part.Scale[0], part.Scale[1], part.Scale[2])
		r.parts = append(r.parts, cachedPart{mdl, part.Scale, radius})
	}
	return nil
}

// get returns an entry and marks it as used. It starts loading an unknown one, and returns nil until that is done.
func (c *modelCache) get(key cacheKey) *cacheEntry {
	entry := c.entries[key]
	if entry == nil {
		if c.pending == cap(c.requests) {
			c.queueFull = true
			return nil
		}
		entry = new(cacheEntry)
		c.entries[key], c.pending = entry, c.pending+1
		c.requests <- loadRequest{key, entry}
	}
	entry.lastUsed = c.frame
	if !entry.ready {
		return nil
	}
	return entry
}

// mesh returns nil until the model has loaded.
func (c *modelCache) mesh(id space.ID) *model {
	if id == c.lastID && c.lastMesh != nil {
		return c.lastMesh
	}
	entry := c.get(cacheKey{mesh: id})
	if entry == nil {
		return nil
	}
	c.lastID, c.lastMesh = id, entry.parts[0].model
	return c.lastMesh
}

// parts returns the entry of an entity's parts. While they load it returns the entity's previous one, or an empty one.
func (c *modelCache) parts(f *appearance.PosedModel) *cacheEntry {
	shown := c.shown[f]
	if shown == nil || shown.model != f.Model {
		if entry := c.get(cacheKey{multipart: f.Model}); entry != nil {
			shown = &shownModel{model: f.Model, entry: entry}
			c.shown[f] = shown
		}
	}
	if shown == nil {
		return &noParts
	}
	shown.lastUsed, shown.entry.lastUsed = c.frame, c.frame
	return shown.entry
}

// uploadNext uploads one entry that has loaded, and reports whether there was one. If wait is set, it waits for a
// pending load.
func (c *modelCache) uploadNext(wait bool) (bool, error) {
	if c.pending == 0 || !wait && len(c.results) == 0 {
		return false, nil
	}
	entry := <-c.results
	c.pending--
	if entry.err != nil {
		return true, entry.err
	}
	for _, part := range entry.parts {
		c.assets.upload(part.model)
	}
	if entry.colors != nil {
		c.assets.uploadPalette(entry.colors)
		entry.dyeRow = uint16(entry.colors.span.First)
	}
	entry.ready = true
	return true, nil
}

// busy reports whether a model that the last frame needed has yet to load.
func (c *modelCache) busy() bool { return c.pending > 0 || c.queueFull }

func (c *modelCache) beginFrame() {
	c.frame, c.queueFull, c.lastMesh = c.frame+1, false, nil
	if c.frame%64 == 0 {
		c.evict(c.frame - keepFrames)
	}
}

// evict frees the entries that were last used before the given frame.
func (c *modelCache) evict(before int) {
	for f, shown := range c.shown {
		if shown.lastUsed < before {
			delete(c.shown, f)
		}
	}
	for key, entry := range c.entries {
		if !entry.ready || entry.lastUsed >= before {
			continue
		}
		delete(c.entries, key)
		for _, key := range entry.keys {
			c.assets.release(key)
		}
		if entry.colors != nil {
			c.assets.colors.free(entry.colors.span)
		}
	}
}

// close waits for the loads under way.
func (c *modelCache) close() {
	close(c.requests)
	for ; c.pending > 0; c.pending-- {
		<-c.results
	}
}
