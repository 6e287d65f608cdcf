package worlddiff

import (
	"iter"
	"math"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const (
	unpaired = -1
	// maxComparisons bounds the search in one list, which thousands of like objects in one spot would make cubic.
	maxComparisons = 1 << 26
)

// matching pairs old objects with new ones of the same model that lie within the tolerance. It finds the most pairs
// that there can be: taking the nearest, or even the unmoved, can leave a neighbour without its partner.
type matching struct {
	old, new     []cache.Placed
	oldOf, newOf []int // by the index of a new and of an old object; unpaired if it has no partner
	tolerance    float32
	grid         map[gridCell][]int // old objects
	comparisons  int
}

// gridCell is a cube that is wider than the tolerance, for one model.
type gridCell struct {
	model   space.ID
	x, y, z float64
}

func newMatching(old, now []cache.Placed, tolerance float32) *matching {
	m := &matching{old: old, new: now, tolerance: tolerance, oldOf: make([]int, len(now)), newOf: make([]int, len(old))}
	for i := range m.oldOf {
		m.oldOf[i] = unpaired
	}
	for i := range m.newOf {
		m.newOf[i] = unpaired
	}
	return m
}

// anyPair lets all objects within the tolerance be paired.
func anyPair(_, _ int) bool { return true }

// extend adds as many pairs as it can, of those that are allowed. An object that has a partner keeps one.
func (m *matching) extend(allowed func(was, now int) bool) {
	fits := func(was, now int) bool {
		a, b := &m.old[was], &m.new[now]
		return a.Model == b.Model && movement(a.Frame, b.Frame, m.tolerance) == "" && allowed(was, now)
	}
	m.pairObvious(fits)
	// What a failed search has visited leads to no free object until the pairs change.
	visited := map[int]bool{}
	for now, was := range m.oldOf {
		if was == unpaired && m.augment(now, fits, visited) {
			visited = map[int]bool{}
		}
	}
}

// pairObvious pairs without a search the objects that are unmoved, and then those at the same place in both lists.
func (m *matching) pairObvious(fits func(was, now int) bool) {
	unmoved := map[cache.Placed][]int{}
	for was, placed := range m.old {
		if m.newOf[was] == unpaired {
			unmoved[placed] = append(unmoved[placed], was)
		}
	}
	for now, placed := range m.new {
		same := unmoved[placed]
		if m.oldOf[now] == unpaired && len(same) > 0 && fits(same[0], now) {
			m.pair(same[0], now)
			unmoved[placed] = same[1:]
		}
	}
	for i := range min(len(m.old), len(m.new)) {
		if m.oldOf[i] == unpaired && m.newOf[i] == unpaired && fits(i, i) {
			m.pair(i, i)
		}
	}
}

func (m *matching) pair(was, now int) { m.newOf[was], m.oldOf[now] = now, was }

// augment finds a partner for a new object: a free one, or one whose own partner can take another (Kuhn's algorithm).
func (m *matching) augment(now int, fits func(was, now int) bool, visited map[int]bool) bool {
	for was := range m.near(now) {
		if m.newOf[was] == unpaired && fits(was, now) {
			m.pair(was, now)
			return true
		}
	}
	for was := range m.near(now) {
		if visited[was] || m.newOf[was] == unpaired || !fits(was, now) {
			continue
		}
		visited[was] = true
		if m.augment(m.newOf[was], fits, visited) {
			m.pair(was, now)
			return true
		}
	}
	return false
}

// near yields the old objects in the cell of a new one and in the 26 around it.
func (m *matching) near(now int) iter.Seq[int] {
	if m.grid == nil {
		m.grid = map[gridCell][]int{}
		for was, placed := range m.old {
			cell := m.cellOf(placed)
			m.grid[cell] = append(m.grid[cell], was)
		}
	}
	centre := m.cellOf(m.new[now])
	return func(yield func(int) bool) {
		for i := range 27 {
			cell := gridCell{centre.model, centre.x + float64(i/9-1), centre.y + float64(i/3%3-1), centre.z + float64(i%3-1)}
			for _, was := range m.grid[cell] {
				m.comparisons++
				if m.comparisons > maxComparisons || !yield(was) {
					return
				}
			}
		}
	}
}

func (m *matching) cellOf(p cache.Placed) gridCell {
	const leastSide = 0.001
	side := max(2*float64(m.tolerance), leastSide)
	index := func(metres float32) float64 { return math.Floor(float64(metres) / side) }
	return gridCell{p.Model, index(p.Origin[0]), index(p.Origin[1]), index(p.Origin[2])}
}

// unmatched returns the objects that have no partner.
func (m *matching) unmatched() (old, now []cache.Placed) {
	for was, partner := range m.newOf {
		if partner == unpaired {
			old = append(old, m.old[was])
		}
	}
	for i, partner := range m.oldOf {
		if partner == unpaired {
			now = append(now, m.new[i])
		}
	}
	return old, now
}
