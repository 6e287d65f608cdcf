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

// houseRadius is how many landblocks off a door can be looked into. Farther, it covers a few pixels.
const houseRadius = 2

// nearRadius is how many landblocks off objects have their whole textures. Nearly all of the GPU's memory would
// otherwise go to levels of detail that are never sampled.
const nearRadius = 2

// Distances are how many landblocks the terrain, and the objects on it, reach.
type Distances struct{ Terrain, Objects int }

// layer is a stream, whatever it carries.
type layer interface {
	SetCentre(space.Landblock)
	Poll() (bool, error)
	WaitLoaded(context.Context) error
	Close()
}

// Renderer belongs to the goroutine that has the GL context, and its GL objects go with that context.
type Renderer struct {
	distances Distances
	meter     meter
	assets    *assets
	lender    *lender

	landscape         *landscape
	outdoors, distant *stream.Stream[*crowd]    // the same objects: within nearRadius, and as far as they reach
	houses, whole     *stream.Stream[*interior] // whole follows the eye only while that is indoors
	land, layers      []layer                   // those of the landscape, and all but whole
	centre            space.Landblock
	arriving          bool

	frame    *frame // apart, since cgo passes on no memory that holds pointers
	composer composer
	sky      *skyComposer

	frameBuffer uint32 // of uniforms
	objects     *objectPass
	doorways    *doorwayPass
	overlay     *overlayPass
	calls       int
	reported    map[string]bool // by Trouble
}

// Options says how to draw.
type Options struct {
	Distances
	ReducedTextures bool // objects show the smaller of a texture's two images, as the game does by default
}

// New sets up drawing for a world.
func New(w *world.World, o Options) (*Renderer, error) { return newWithin(QueryLimits(), w, o) }

func newWithin(limits Limits, w *world.World, o Options) (*Renderer, error) {
	if err := limits.Check(); err != nil {
		return nil, err
	}
	staging := newStaging()
	details, err := loadDetails(w.Cache, w.Land, staging)
	if err != nil {
		return nil, err
	}
	r := &Renderer{frame: new(frame), arriving: true, reported: map[string]bool{}}
	r.assets = newAssets(w.Cache, limits, staging, &r.meter)
	r.assets.reducedTextures = o.ReducedTextures
	r.composer = composer{queue: newQueue(), builtins: newBuiltins(r.assets), outlook: newOutlook()}
	r.composer.queue.mostEntries = uint32(min(maxEntries, limits.BufferTexels/placementTexels/2))
	var errs [5]error
	r.objects, errs[0] = newObjectPass(r.assets, r.composer.queue, details)
	r.doorways, errs[1] = newDoorwayPass()
	r.overlay, errs[2] = newOverlayPass()
	r.sky, errs[3] = newSkyComposer(&r.composer, w.Cache, w.Sky)
	if cmp.Or(errs[:]...) == nil {
		r.landscape, errs[4] = newLandscape(w, staging, o.Terrain)
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	gl.GenBuffers(1, &r.frameBuffer)

	r.lender = newLender(r.assets)
	r.composer.lender = r.lender
	r.outdoors = stream.New(outdoorLoader{r.assets, newBacklog(), false}, 0)
	r.distant = stream.New(outdoorLoader{r.assets, newBacklog(), true}, 0)
	r.houses = stream.New(interiorLoader{r.assets, newBacklog(), false}, 0)
	r.whole = stream.New(interiorLoader{r.assets, newBacklog(), true}, 0)
	r.land, r.layers = r.landscape.layers(), append(r.landscape.layers(), r.houses, r.outdoors, r.distant)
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
		r.houses.SetRadius(min(d.Objects, houseRadius))
	}
}

// PollErrors returns what has gone wrong in drawing, each kind of thing only once. It may make the driver wait, so once a
// second is often enough.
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

// Close stops the background work.
func (r *Renderer) Close() {
	r.lender.close()
	r.whole.Close()
	for _, l := range r.layers {
		l.Close()
	}
}

func (r *Renderer) hold(held bool) {
	r.outdoors.SetPaused(held)
	r.distant.SetPaused(held)
	r.houses.SetPaused(held)
}

// follow moves the streams along. The open air is not loaded from a room that cannot see it. A cellar keeps what was
// loaded, for the way back up, and a dungeon frees it.
func (r *Renderer) follow(centre space.Landblock, eye space.CellID) {
	if eye.Indoors() {
		r.whole.SetCentre(eye.Landblock())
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
		if room.sealed && r.composer.outside.Empty() {
			return
		}
	}
	for _, l := range r.layers {
		l.SetCentre(centre)
	}
}

// findRoom returns nil until the rooms of the cell's landblock have arrived.
func (r *Renderer) findRoom(cell space.CellID) (*interior, *room) {
	for block, in := range r.whole.Resident {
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
	note := func(took bool, failure error) { busy, err = busy || took, cmp.Or(err, failure) }
	// After a jump, the loaders leave the cores to the player's surroundings until those have been drawn.
	if dx, dy := centre.X()-r.centre.X(), centre.Y()-r.centre.Y(); max(dx, -dx, dy, -dy) > houseRadius {
		r.arriving = true
	}
	r.centre = centre
	r.hold(r.arriving)
	for r.follow(centre, eye); busy && err == nil && time.Now().Before(deadline); {
		busy = false
		note(r.whole.Poll())
		note(r.lender.take(false))
		start := r.meter.now() // all that terrain does on arriving is to upload itself
		for _, l := range r.land {
			note(l.Poll())
		}
		r.meter.leaveGL(start)
		note(r.houses.Poll())
		note(r.outdoors.Poll())
		note(r.distant.Poll())
	}
	return err
}

// WaitLoaded waits until everything around a landblock is ready to draw.
func (r *Renderer) WaitLoaded(ctx context.Context, centre space.Landblock, eye space.CellID) error {
	r.centre, r.arriving = centre, false
	r.hold(false)
	r.follow(centre, eye)
	err := r.whole.WaitLoaded(ctx)
	r.follow(centre, eye)
	for _, l := range r.layers {
		err = cmp.Or(err, l.WaitLoaded(ctx))
	}
	return err
}

// Playable reports whether the frame last composed has the player's surroundings and all that it borrows.
func (r *Renderer) Playable(s *Scene) bool {
	if site, _ := r.composer.find(s.EyeCell); r.lender.busy() || s.EyeCell.Indoors() && site == nil {
		return false
	}
	if r.composer.sealed {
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
	crowds, waitingCrowds := r.distant.Counts()
	_, waitingNear := r.outdoors.Counts()
	_, waitingHouses := r.houses.Counts()
	_, waitingWhole := r.whole.Counts()
	return Counts{
		Terrains: terrains, StaticBatches: crowds, Pending: waitingTerrains + waitingCrowds + waitingNear + waitingHouses + waitingWhole + r.lender.pending,
		Meshes: len(r.composer.queue.placements), Triangles: len(r.composer.queue.entries) * sliceVertices / 3, DrawCalls: r.calls,
	}
}

// Holes returns how many landblocks the last frame had in view without their terrain. It may read the cache.
func (r *Renderer) Holes() int {
	if r.composer.outside.Empty() {
		return 0
	}
	return r.landscape.holes()
}

// MemoryStats is what the renderer keeps on the GPU. The counts are of objects, and the bytes include the terrain.
type MemoryStats struct{ TextureArrays, Textures, Bytes int }

// MemoryStats returns the current holdings.
func (r *Renderer) MemoryStats() (h MemoryStats) {
	h.TextureArrays, h.Textures, h.Bytes = r.assets.album.counts()
	h.Bytes += bytesOf[meshSlice](r.assets.geometry.size) + bytesOf[paletteRow](r.assets.colors.size) + r.landscape.bytes()
	return h
}

// TimeGL makes the renderer time, by a clock, the uploads that Stream makes. It returns their sum so far.
func (r *Renderer) TimeGL(clock func() time.Duration) time.Duration {
	r.meter.clock = clock
	return r.meter.inGL
}
