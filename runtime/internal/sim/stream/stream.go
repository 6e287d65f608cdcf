// Package stream keeps the landblocks around a moving centre loaded, nearest first, on background goroutines.
package stream

import (
	"context"
	"iter"
	"runtime"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
)

// Offset is a distance in landblocks.
type Offset struct{ X, Y int }

// Rings yields every offset within a radius on both axes, ring by ring.
func Rings(radius int) iter.Seq[Offset] {
	return func(yield func(Offset) bool) {
		for ring, more := 1, yield(Offset{}); more && ring <= radius; ring++ {
			for i := 0; more && i < 2*ring; i++ {
				along := (i + 1) / 2 * (i%2*2 - 1) // 0, 1, -1, 2, -2: the middle of each side is the nearest
				more = yield(Offset{along, ring}) && yield(Offset{ring, -along}) && yield(Offset{-along, -ring}) && yield(Offset{-ring, along})
			}
		}
	}
}

// Handler loads and unloads a Stream's landblocks. Load runs on background goroutines, and the others on the goroutine
// that calls the Stream.
type Handler[T any] interface {
	Load(block space.Landblock) (T, error)
	// Activate puts a loaded value to use.
	Activate(block space.Landblock, value T)
	// Unload is called once for each value that Load returned, even one that went out of range before it was activated.
	Unload(block space.Landblock, value T)
}

// maxPending keeps the queue short, so that it follows a centre that moves.
const maxPending = 64

// noCentre is the centre until the first SetCentre.
const noCentre space.Landblock = 0xFFFF

// Stream loads and unloads landblocks as its centre moves. It belongs to one goroutine.
type Stream[T any] struct {
	handler  Handler[T]
	side     int // of the squares that are loaded, in landblocks
	radius   int // in squares
	offsets  []Offset
	centre   space.Landblock
	next     int // the first of the offsets that has not been requested from this centre
	paused   bool
	pending  map[space.Landblock]bool
	resident map[space.Landblock]T
	inOrder  []result[T] // what Resident yields, or empty if that has changed
	requests chan space.Landblock
	results  chan result[T]
}

type result[T any] struct {
	block space.Landblock
	value T
	err   error
}

// New starts a stream that keeps so many rings around its centre. It loads nothing until SetCentre is called.
func New[T any](handler Handler[T], radius int) *Stream[T] { return NewTiled(handler, radius, 1) }

// NewTiled is New for squares of so many landblocks a side, each named by its south-west landblock. Rings and radii
// count squares.
func NewTiled[T any](handler Handler[T], radius, side int) *Stream[T] {
	s := &Stream[T]{
		handler: handler, side: side, radius: radius, offsets: slices.Collect(Rings(radius)), centre: noCentre,
		pending: map[space.Landblock]bool{}, resident: map[space.Landblock]T{},
		requests: make(chan space.Landblock, maxPending), results: make(chan result[T], maxPending),
	}
	s.next = len(s.offsets)
	for range max(1, min(runtime.GOMAXPROCS(0)-1, 4)) {
		go func() {
			for block := range s.requests {
				value, err := handler.Load(block)
				s.results <- result[T]{block, value, err}
			}
		}()
	}
	return s
}

// Capacity returns the most landblocks that a stream of a radius has in use at once.
func Capacity(radius int) int { return (2*radius + 3) * (2*radius + 3) }

// SetCentre moves the centre. Landblocks are unloaded only one ring beyond the radius, so that walking along a border
// does not reload them.
func (s *Stream[T]) SetCentre(centre space.Landblock) {
	centre -= space.Landblock(centre.X()%s.side<<8 | centre.Y()%s.side)
	if centre != s.centre {
		s.centre = centre
		s.restart()
	}
	s.request()
}

// SetRadius changes how many rings are kept, from the next SetCentre on.
func (s *Stream[T]) SetRadius(radius int) {
	if radius != s.radius {
		s.radius, s.offsets = radius, slices.Collect(Rings(radius))
		s.restart()
	}
}

// SetPaused stops or resumes requests for anything but the centre. They resume at the next SetCentre.
func (s *Stream[T]) SetPaused(paused bool) { s.paused = paused }

// Counts returns how many landblocks are loaded, and how many are loading.
func (s *Stream[T]) Counts() (resident, pending int) { return len(s.resident), len(s.pending) }

// Loaded reports whether everything within so many rings of the centre is there, as far as the radius goes.
func (s *Stream[T]) Loaded(rings int) bool {
	for _, offset := range s.offsets[:min(len(s.offsets), (2*rings+1)*(2*rings+1))] {
		block, inWorld := s.at(offset)
		if _, resident := s.resident[block]; inWorld && !resident {
			return false
		}
	}
	return s.centre != noCentre
}

// Reload unloads every landblock, to be loaded again from the next SetCentre on.
func (s *Stream[T]) Reload() {
	for block, value := range s.resident {
		s.handler.Unload(block, value)
	}
	clear(s.resident)
	s.forgetOrder()
	s.next = 0
}

// Clear unloads every landblock, and loads nothing until the next SetCentre.
func (s *Stream[T]) Clear() {
	if s.centre == noCentre {
		return
	}
	s.centre = noCentre
	s.restart()
	s.Reload()
	s.next = len(s.offsets)
}

// restart cancels the requests that no loader has begun, since others may now be nearer, and unloads what is out of
// range.
func (s *Stream[T]) restart() {
	for queued := true; queued; {
		select {
		case block := <-s.requests:
			delete(s.pending, block)
		default:
			queued = false
		}
	}
	s.next = 0
	s.forgetOrder()
	for block, value := range s.resident {
		if !s.keeps(block) {
			delete(s.resident, block)
			s.handler.Unload(block, value)
		}
	}
}

func (s *Stream[T]) keeps(block space.Landblock) bool { return s.within(block, s.radius+1) }

func (s *Stream[T]) within(block space.Landblock, rings int) bool {
	dx, dy := block.X()-s.centre.X(), block.Y()-s.centre.Y()
	return max(dx, -dx, dy, -dy) <= rings*s.side
}

// Has reports whether Resident yields a landblock.
func (s *Stream[T]) Has(block space.Landblock) bool {
	if !s.within(block, s.radius) {
		return false
	}
	_, resident := s.resident[block]
	return resident
}

func (s *Stream[T]) at(offset Offset) (block space.Landblock, inWorld bool) {
	return space.LandblockAt(s.centre.X()+offset.X*s.side, s.centre.Y()+offset.Y*s.side)
}

func (s *Stream[T]) request() {
	for ; s.next < len(s.offsets) && (!s.paused || s.next == 0) && len(s.pending) < maxPending; s.next++ {
		block, inWorld := s.at(s.offsets[s.next])
		if _, resident := s.resident[block]; inWorld && !resident && !s.pending[block] {
			s.pending[block] = true
			s.requests <- block
		}
	}
}

// Poll activates one landblock if one has loaded, and reports whether one had. Call it for as long as the frame's
// budget allows.
func (s *Stream[T]) Poll() (bool, error) {
	select {
	case r := <-s.results:
		return true, s.accept(r)
	default:
		return false, nil
	}
}

// WaitLoaded waits until every landblock in range is loaded and active.
func (s *Stream[T]) WaitLoaded(ctx context.Context) error {
	for len(s.pending) > 0 {
		if err := s.accept(<-s.results); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Stream[T]) accept(r result[T]) error {
	delete(s.pending, r.block)
	switch {
	case r.err != nil:
		return r.err
	case s.keeps(r.block):
		s.resident[r.block] = r.value
		s.forgetOrder()
		s.handler.Activate(r.block, r.value)
	default:
		s.handler.Unload(r.block, r.value)
	}
	s.request()
	return nil
}

// Resident yields the active landblocks within the radius, nearest first.
func (s *Stream[T]) Resident(yield func(space.Landblock, T) bool) {
	if len(s.inOrder) == 0 && len(s.resident) > 0 {
		s.findOrder()
	}
	for _, r := range s.inOrder {
		if !yield(r.block, r.value) {
			return
		}
	}
}

func (s *Stream[T]) findOrder() {
	s.inOrder = slices.Grow(s.inOrder, len(s.offsets))
	for _, offset := range s.offsets {
		block, inWorld := s.at(offset)
		if value, resident := s.resident[block]; inWorld && resident {
			s.inOrder = append(s.inOrder, result[T]{block: block, value: value})
		}
	}
}

func (s *Stream[T]) forgetOrder() {
	clear(s.inOrder)
	s.inOrder = s.inOrder[:0]
}

// Close waits for the loads under way and unloads every landblock.
func (s *Stream[T]) Close() {
	s.restart()
	close(s.requests)
	for range len(s.pending) {
		if r := <-s.results; r.err == nil {
			s.handler.Unload(r.block, r.value)
		}
	}
	for block, value := range s.resident {
		s.handler.Unload(block, value)
	}
}
