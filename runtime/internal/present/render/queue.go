//go:build cgo

package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/prefetch"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
)

// zone is a part of the scene that is drawn in passes of its own.
type zone uint8

const (
	zoneEyeRooms zone = iota // the rooms around the eye
	zoneFarRooms             // the rooms that are seen from outside, through doorways
	zoneOutside              // the land and all that is on it
	zoneSky                  // behind the land
	zoneWeather              // in front of it
	zones

	indoorZones = zoneFarRooms + 1
)

// phase is a pass within a zone.
type phase uint8

const (
	phaseSolid   phase = iota
	phaseCut           // alpha-tested surfaces that also blend, unsorted as in the game
	phaseFading        // the solid surfaces of an entity that is not opaque
	phaseBlended       // far to near; in the sky, in the order of queueing
	phases
)

// drawCall is a range of draw entries that share a state.
type drawCall struct {
	state   drawState
	entries cache.Span
}

// The limits of a frame. Anything beyond them is dropped; near objects are queued first.
const (
	maxEntries = 1 << 22
	// If a zone's blended surfaces would need more draw calls than this, they are sorted only roughly.
	maxBlendedCalls = 96
)

// queue sorts a frame's instances into a few draw calls. It makes no GL calls.
type queue struct {
	eye        mgl32.Vec3
	viewer     vector  // the player's position at the eye's height, for cellDistance
	overhead   bool    // the map view, which draws everything at full detail
	lodScale   float32 // of the distances at which levels of detail change
	entryLimit uint32
	instances  []instanceData
	lights     []light
	runs       []entryRun
	entries    []drawEntry
	calls      [zones][phases][]drawCall

	recent  recentModels
	states  uint32
	total   uint32   // of entries
	buckets []uint32 // a counting sort by zone, phase and state: first the counts, then the write offsets
	order   []uint64 // sort keys for the blended runs: the zone, the nearness and the index
}

// newQueue reserves more than the default view distances need, so that turning round allocates nothing.
func newQueue() *queue {
	q := &queue{
		lodScale: 1, entryLimit: maxEntries,
		instances: make([]instanceData, 0, 1<<15), lights: make([]light, 0, 1<<13), entries: make([]drawEntry, 0, 1<<18),
		runs: make([]entryRun, 0, 1<<16), order: make([]uint64, 0, 1<<14), buckets: make([]uint32, 0, 1<<13),
	}
	q.recent.levels = make([]recentLevel, 0, 1<<12)
	for z := range q.calls {
		for p := range q.calls[z] {
			q.calls[z][p] = make([]drawCall, 0, 512)
		}
	}
	return q
}

func (q *queue) begin(eye mgl32.Vec3, fromAbove bool, arrays int) {
	q.eye, q.overhead, q.states, q.total = eye, fromAbove, uint32(arrays)*uint32(statesPerArray), 0
	q.instances, q.lights, q.runs, q.order = q.instances[:0], q.lights[:0], q.runs[:0], q.order[:0]
	size := int(q.states) * int(zones) * int(phaseBlended)
	q.buckets = slices.Grow(q.buckets[:0], size)[:size]
	clear(q.buckets)
	q.recent.beginFrame()
}

// drawParams is how an instance differs from others of its model.
type drawParams struct {
	lighting
	effects.MaterialOverride
	offset       mgl32.Vec3 // added to its transform
	cellDistance float32    // what picks the level of detail, or 0 for each part's own distance
	dyeRow       uint16     // the palette of its dyed surfaces
	depthPrepass bool       // when translucent, show only the nearest surface and not the joints within
}

// add queues an instance of a model.
func (q *queue) add(z zone, mdl *model, t *transform, params *drawParams) {
	if !q.accepts(mdl, params) {
		return
	}
	in := q.newInstance(params)
	in.transform = *t
	for i, metres := range params.offset {
		in.transform[i][3] += metres
	}
	q.addRuns(z, mdl, in, params)
}

// addPart is add for a part of an entity, whose transform it works out in place. It ignores the offset.
func (q *queue) addPart(z zone, part *cachedPart, root *transform, pose *space.Frame, params *drawParams) {
	if q.accepts(part.model, params) {
		in := q.newInstance(params)
		in.setPart(root, pose, &part.scale)
		q.addRuns(z, part.model, in, params)
	}
}

func (q *queue) accepts(mdl *model, params *drawParams) bool {
	return len(mdl.lods) > 0 && !(params.Translucency >= 1) && q.total <= q.entryLimit
}

// addRuns queues the surfaces of the latest instance, or takes that back if it has none at its distance.
func (q *queue) addRuns(z zone, mdl *model, in *instanceData, params *drawParams) {
	eye := &q.eye
	if z >= zoneSky {
		eye = &mgl32.Vec3{}
	}
	l := q.chooseLOD(z, mdl, &in.transform, eye, params.cellDistance)
	q.recent.note(mdl, l)
	if len(l.primitives) == 0 {
		q.instances = q.instances[:len(q.instances)-1]
		return
	}
	for i := range l.primitives {
		prim := &l.primitives[i]
		index := len(q.runs)
		q.runs = append(q.runs, prim.defaultRun) // and changed in place, which is quicker than copying it changed
		r := &q.runs[index]
		r.applyParams(prim, params)
		r.instance, q.total = uint32(len(q.instances)-1), q.total+r.slices
		if z < zoneSky && r.phase != phaseBlended {
			r.bucket = (uint32(z)*uint32(phaseBlended)+uint32(r.phase))*q.states + uint32(r.state)
			q.buckets[r.bucket] += r.slices
			continue
		}
		var nearness uint32
		if z < zoneSky {
			nearness = ^math.Float32bits(in.lineFrom(eye, &prim.centre).lenSqr())
		}
		q.order = append(q.order, uint64(z)<<56|uint64(nearness)<<24|uint64(index))
		r.phase = phaseBlended
	}
}

// newInstance appends an instance, whose transform the caller fills in place.
func (q *queue) newInstance(params *drawParams) *instanceData {
	const prefetchEvery = 8
	n := len(q.instances)
	if n%prefetchEvery == 0 {
		q.instances = slices.Grow(q.instances, prefetchEvery)
		prefetch.Beyond(q.instances, 2*prefetchEvery)
		prefetch.Beyond(q.runs, 3*prefetchEvery)
	}
	q.instances = q.instances[:n+1]
	in := &q.instances[n]
	in.scroll, in.firstLight, in.lights = params.Scroll, float32(params.lights.First), float32(params.lights.Count)
	return in
}

// chooseLOD returns the level of detail to draw, and turns the transform to the eye if that level is a billboard.
func (q *queue) chooseLOD(z zone, mdl *model, t *transform, eye *mgl32.Vec3, cellDistance float32) *lod {
	l := &mdl.lods[0]
	if len(mdl.lods) == 1 && !l.billboard.isBillboard() {
		return l
	}
	line := t.lineFrom(eye, &mdl.sortCentre)
	if z < zoneSky && !q.overhead {
		l = mdl.lodAt(q.lodDistance(t, line, cellDistance))
	}
	if l.billboard.isBillboard() {
		t.orientBillboard(l.billboard, line)
	}
	return l
}

// finish lays out the entries, and the calls that draw them.
func (q *queue) finish() {
	for z := range q.calls {
		for p := range q.calls[z] {
			q.calls[z][p] = q.calls[z][p][:0]
		}
	}
	q.entries = slices.Grow(q.entries[:0], int(q.total))[:q.total]
	var next uint32
	for i, count := range q.buckets {
		if count > 0 {
			group := uint32(i) / q.states
			calls := &q.calls[group/uint32(phaseBlended)][group%uint32(phaseBlended)]
			*calls = append(*calls, drawCall{drawState(uint32(i) % q.states), cache.Span{First: next, Count: count}})
			q.buckets[i], next = next, next+count
		}
	}
	for i := range q.runs {
		if r := &q.runs[i]; r.phase != phaseBlended {
			q.buckets[r.bucket] = q.layOut(drawEntry(i), q.buckets[r.bucket])
		}
	}
	slices.Sort(q.order)
	rest := q.order
	for z := range zones {
		end, _ := slices.BinarySearch(rest, uint64(z+1)<<56)
		if z < zoneSky {
			q.mergeBlended(rest[:end])
		}
		for _, key := range rest[:end] {
			r, calls := q.blendedAt(key), &q.calls[z][phaseBlended]
			if n := len(*calls); n == 0 || (*calls)[n-1].state != r.state {
				*calls = append(*calls, drawCall{r.state, cache.Span{First: next}})
			}
			(*calls)[len(*calls)-1].entries.Count += r.slices
			next = q.layOut(runOfKey(key), next)
		}
		rest = rest[end:]
	}
}

// layOut writes a run's entries from an index on, and returns the index after them.
func (q *queue) layOut(run drawEntry, first uint32) uint32 {
	r := &q.runs[run]
	r.slice -= first // it may wrap around, as the shader's sum does
	entries := q.entries[first:][:r.slices]
	for i := range entries {
		entries[i] = run
	}
	return first + r.slices
}

func runOfKey(key uint64) drawEntry { return drawEntry(key & (1<<24 - 1)) }

func (q *queue) blendedAt(key uint64) *entryRun { return &q.runs[runOfKey(key)] }

// mergeBlended keeps interleaved particles, such as smoke and flames, from taking a draw call each. If the exact order
// needs too many calls, it cuts the surfaces into slabs by distance and groups each slab by state.
func (q *queue) mergeBlended(order []uint64) {
	changes, distinct, seen := 0, 0, q.buckets[:q.states] // the buckets are free to reuse by now
	clear(seen)
	for i, key := range order {
		s := q.blendedAt(key).state
		if i == 0 || s != q.blendedAt(order[i-1]).state {
			changes++
		}
		distinct, seen[s] = distinct+1-int(seen[s]), 1
	}
	if changes <= maxBlendedCalls {
		return
	}
	slabs := max(1, maxBlendedCalls/distinct)
	for slab := range slices.Chunk(order, (len(order)+slabs-1)/slabs) {
		for i, key := range slab { // a new sort key: the state, the position in the slab and the index
			slab[i] = uint64(q.blendedAt(key).state)<<48 | uint64(i)<<24 | uint64(runOfKey(key))
		}
		slices.Sort(slab)
	}
}
