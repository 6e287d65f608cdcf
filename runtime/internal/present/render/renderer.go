//go:build cgo

package render

import (
	"cmp"
	"context"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// houseRadius is from how many landblocks away rooms are drawn through their doors. Farther off, a door covers only a
// few pixels.
const houseRadius = 2

// nearRadius is within how many landblocks objects have full-size textures. Otherwise nearly all of the GPU's memory
// would go to mip levels that are never sampled.
const nearRadius = 2

// Distances are how many landblocks the terrain, and the objects on it, reach.
type Distances struct{ Terrain, Objects int }

// streamer is the part of a stream.Stream that does not depend on its type of value.
type streamer interface {
	SetCentre(space.Landblock)
	Poll() (bool, error)
	WaitLoaded(context.Context) error
	Close()
}

// Renderer draws a world. It belongs to the goroutine that has the GL context, and its GL objects are freed with that
// context.
type Renderer struct {
	distances  Distances
	timer      glTimer
	assets     *assets
	modelCache *modelCache

	landscape                *landscape
	outdoors, distant        *stream.Stream[*staticBatch] // the same objects twice: with full textures within nearRadius, and with small ones out to the view distance
	houses, eyeInterior      *stream.Stream[*interior]    // eyeInterior follows the eye only while that is indoors
	landStreamers, streamers []streamer                   // the landscape's, and all but eyeInterior
	centre                   space.Landblock
	justTeleported           bool

	uniforms *frameUniforms // allocated apart, since cgo refuses memory that holds Go pointers
	builder  frameBuilder
	sky      *skyBuilder

	uniformBuffer uint32 // holds uniforms
	objects       *objectPass
	portalPass    *portalPass
	overlay       *overlayPass
	calls         int
	closed        bool
	reported      map[string]bool // by PollErrors
}

// Options says how to draw.
type Options struct {
	Distances
	ReducedTextures bool // objects show the smaller of a texture's two images, as the game does by default
}

// New sets up drawing for a world.
func New(w *world.World, o Options) (*Renderer, error) { return newWithLimits(QueryLimits(), w, o) }

func newWithLimits(limits Limits, w *world.World, o Options) (*Renderer, error) {
	if err := limits.Check(); err != nil {
		return nil, err
	}
	staging := newStaging()
	details, err := loadDetails(w.Cache, w.Land, staging)
	if err != nil {
		return nil, err
	}
	r := &Renderer{uniforms: new(frameUniforms), justTeleported: true, reported: map[string]bool{}}
	r.assets = newAssets(w.Cache, limits, staging, &r.timer)
	r.assets.reducedTextures = o.ReducedTextures
	r.builder = frameBuilder{queue: newQueue(), builtins: newBuiltins(r.assets), visibility: newVisibility()}
	r.builder.queue.entryLimit = uint32(min(maxEntries, limits.BufferTexels/instanceTexels/2))
	if r.objects, err = newObjectPass(r.assets, r.builder.queue, details); err != nil {
		return nil, err
	}
	if r.portalPass, err = newPortalPass(); err != nil {
		return nil, err
	}
	if r.overlay, err = newOverlayPass(); err != nil {
		return nil, err
	}
	if r.sky, err = newSkyBuilder(&r.builder, w.Cache, w.Sky); err != nil {
		return nil, err
	}
	if r.landscape, err = newLandscape(w, staging, o.Terrain); err != nil {
		return nil, err
	}
	gl.GenBuffers(1, &r.uniformBuffer)

	r.modelCache = newModelCache(r.assets)
	r.builder.modelCache = r.modelCache
	r.outdoors = stream.New(outdoorLoader{r.assets, newBacklog(), false}, 0)
	r.distant = stream.New(outdoorLoader{r.assets, newBacklog(), true}, 0)
	r.houses = stream.New(interiorLoader{r.assets, newBacklog(), false}, 0)
	r.eyeInterior = stream.New(interiorLoader{r.assets, newBacklog(), true}, 0)
	r.landStreamers, r.streamers = r.landscape.streamers(), append(r.landscape.streamers(), r.houses, r.outdoors, r.distant)
	r.SetDistances(o.Distances)
	return r, nil
}

// SetDistances changes how far the view reaches. Objects reach no farther than the terrain.
func (r *Renderer) SetDistances(d Distances) {
	d.Objects = min(d.Objects, d.Terrain)
	if d != r.distances {
		r.distances = d
		r.landscape.setRadius(d.Terrain)
		r.landscape.setDetail(d.Objects)
		r.outdoors.SetRadius(min(d.Objects, nearRadius))
		r.distant.SetRadius(d.Objects)
		r.builder.batches = make([]batchView, 0, stream.Capacity(d.Objects))
		r.houses.SetRadius(min(d.Objects, houseRadius))
	}
}

// PollErrors returns a drawing error, each kind only once. It may stall the driver, so call it about once a second.
func (r *Renderer) PollErrors() error {
	for _, err := range [...]error{errorOf(gl.GetError()), r.assets.overflow()} {
		if err != nil && !r.reported[err.Error()] {
			r.reported[err.Error()] = true
			return err
		}
	}
	return nil
}

// Hint says what a new bake would add, or is empty.
func (r *Renderer) Hint() string { return r.landscape.hint() }

// Close stops the background work. It may be called again.
func (r *Renderer) Close() {
	if r.closed {
		return
	}
	r.closed = true
	r.modelCache.close()
	r.eyeInterior.Close()
	for _, l := range r.streamers {
		l.Close()
	}
}

func (r *Renderer) setPaused(paused bool) {
	r.outdoors.SetPaused(paused)
	r.distant.SetPaused(paused)
	r.houses.SetPaused(paused)
}

// recentre moves the streams' centres. The outdoors is not loaded from a room that cannot see it. In a cellar what was
// loaded stays, for the way back up; in a dungeon it is freed.
func (r *Renderer) recentre(centre space.Landblock, eye space.CellID) {
	if eye.Indoors() {
		r.eyeInterior.SetCentre(eye.Landblock())
		in, room := r.findRoom(eye)
		if room == nil {
			return
		}
		if room.sealed && len(in.doors) == 0 {
			r.outdoors.Clear()
			r.distant.Clear()
			r.houses.Clear()
			return
		}
		if room.sealed && r.builder.outside.Empty() {
			return
		}
	}
	for _, l := range r.streamers {
		l.SetCentre(centre)
	}
}

// findRoom returns nil until the rooms of the cell's landblock have arrived.
func (r *Renderer) findRoom(cell space.CellID) (*interior, *room) {
	for block, in := range r.eyeInterior.Resident {
		index, found := in.find(cell)
		if block == cell.Landblock() && found {
			return in, &in.rooms[index]
		}
	}
	return nil, nil
}

// Stream follows the player and uploads what has loaded, until the budget is spent.
func (r *Renderer) Stream(centre space.Landblock, eye space.CellID, budget time.Duration) (err error) {
	deadline, busy := time.Now().Add(budget), true
	record := func(took bool, failure error) { busy, err = busy || took, cmp.Or(err, failure) }
	// After a teleport, only the player's own landblock loads until it has been drawn.
	if dx, dy := centre.X()-r.centre.X(), centre.Y()-r.centre.Y(); max(dx, -dx, dy, -dy) > houseRadius {
		r.justTeleported = true
	}
	r.centre = centre
	r.setPaused(r.justTeleported)
	for r.recentre(centre, eye); busy && err == nil && time.Now().Before(deadline); {
		busy = false
		record(r.eyeInterior.Poll())
		record(r.modelCache.uploadNext(false))
		start := r.timer.now() // activating terrain only uploads it, so all of this counts as GL time
		for _, l := range r.landStreamers {
			record(l.Poll())
		}
		r.timer.addSince(start)
		record(r.houses.Poll())
		record(r.outdoors.Poll())
		record(r.distant.Poll())
	}
	return err
}

// WaitLoaded waits until everything around a landblock is ready to draw.
func (r *Renderer) WaitLoaded(ctx context.Context, centre space.Landblock, eye space.CellID) error {
	r.centre, r.justTeleported = centre, false
	r.setPaused(false)
	r.recentre(centre, eye)
	if err := r.eyeInterior.WaitLoaded(ctx); err != nil {
		return err
	}
	r.recentre(centre, eye) // now that the eye's room is known
	for _, l := range r.streamers {
		if err := l.WaitLoaded(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Playable reports whether the last prepared frame had the player's surroundings and every model that it needed.
func (r *Renderer) Playable(s *Scene) bool {
	if interiorInView, _ := r.builder.find(s.EyeCell); r.modelCache.busy() || s.EyeCell.Indoors() && interiorInView == nil {
		return false
	}
	if r.builder.sealed {
		return true
	}
	for block := range r.outdoors.Resident { // the nearest comes first
		return block == s.Player.Cell.Landblock() && r.landscape.ready()
	}
	return false
}

// Counts is what the renderer holds, and what the last frame took.
type Counts struct {
	Terrains, StaticBatches, Pending int // landblocks
	Meshes, Triangles                int // drawn
	DrawCalls                        int
}

// Counts returns the current counts.
func (r *Renderer) Counts() Counts {
	terrains, waitingTerrains := r.landscape.counts()
	batches, waitingBatches := r.distant.Counts()
	_, waitingNear := r.outdoors.Counts()
	_, waitingHouses := r.houses.Counts()
	_, waitingRooms := r.eyeInterior.Counts()
	return Counts{
		Terrains: terrains, StaticBatches: batches, Pending: waitingTerrains + waitingBatches + waitingNear + waitingHouses + waitingRooms + r.modelCache.pending,
		Meshes: len(r.builder.queue.instances), Triangles: len(r.builder.queue.entries) * sliceVertices / 3, DrawCalls: r.calls,
	}
}

// Holes returns how many landblocks the last frame had in view without their terrain. It may read the cache.
func (r *Renderer) Holes() int {
	if r.builder.outside.Empty() {
		return 0
	}
	return r.landscape.holes()
}

// MemoryStats is what the renderer keeps on the GPU. The counts are of objects, and the bytes include the terrain.
type MemoryStats struct{ TextureArrays, Textures, Bytes int }

// MemoryStats returns what is in use now.
func (r *Renderer) MemoryStats() (h MemoryStats) {
	h.TextureArrays, h.Textures, h.Bytes = r.assets.texturePool.counts()
	h.Bytes += bytesOf[meshSlice](r.assets.geometry.size) + bytesOf[paletteRow](r.assets.colors.size) + r.landscape.bytes()
	return h
}

// TimeGL makes the renderer time Stream's uploads with a clock, and returns their total so far.
func (r *Renderer) TimeGL(clock func() time.Duration) time.Duration {
	r.timer.clock = clock
	return r.timer.inGL
}
