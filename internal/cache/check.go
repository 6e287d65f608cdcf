package cache

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
)

// Limits that every bake has kept to, and that readers rely on.
const (
	MaxParts      = 1024    // of a Setup
	maxTreeDepth  = 2048    // more than a record can nest
	maxKeyframes  = 1 << 17 // the longest list in a record
	maxCoordinate = 2e6     // twice what a bake takes from the dats, which leaves room for rounding
	terrainTypes  = 32      // and as many scene types
)

// Check reports an index, a range or a coordinate that no bake writes under the key. Every value passes it when it is read, so
// readers may follow those without a check of their own.
//
// Indices that a bake copies from the dats are not checked, since odd dats have odd ones: a batch's surface, the part
// of a socket or a hook, a portal's cell and polygon, a clip's frames and a sky's replaced object. Readers must check
// those themselves.
func Check(key Key, value Value) error {
	switch v := value.(type) {
	case *Terrain:
		return v.check(key.Landblock())
	case *Horizon:
		return checkHeights(v.HeightTable[:])
	case *Routes:
		return v.check(key.Landblock())
	case *Scenery:
		return v.check()
	case *Objects:
		return v.check()
	case *Cells:
		return v.check(key.Landblock())
	case *Model:
		return v.check()
	case *Collision:
		return v.check()
	case *Environment:
		return v.check()
	case *Image:
		return v.check()
	case *Animation:
		return v.check()
	case *Ambience:
		return v.check()
	case *ledger:
		return v.check()
	}
	return nil
}

// spanOrder follows the spans of one array. They must not overlap, or a small value could stand for a huge one.
type spanOrder struct {
	length int
	next   uint64
}

func (o *spanOrder) admits(s Span) bool {
	end := uint64(s.First) + uint64(s.Count)
	if uint64(s.First) < o.next || end > uint64(o.length) {
		return false
	}
	o.next = end
	return true
}

func (t *Terrain) check(block space.Landblock) error {
	if t.Landblock != block {
		return fmt.Errorf("it is the ground of %v", t.Landblock)
	}
	return checkHeights(t.Heights[:])
}

var errFar = errors.New("a coordinate or a scale is out of range")

func inRange(v float32) bool { return v > -maxCoordinate && v < maxCoordinate }

func vectorInRange(v *mgl32.Vec3) bool { return inRange(v[0]) && inRange(v[1]) && inRange(v[2]) }

func frameInRange(f *space.Frame) bool {
	return vectorInRange(&f.Origin) && inRange(f.Orientation.W) && vectorInRange(&f.Orientation.V)
}

func checkHeights(heights []float32) error {
	for _, height := range heights {
		if !inRange(height) {
			return errFar
		}
	}
	return nil
}

func (s *Scenery) check() error {
	for i := range s.Spawns {
		if spawn := &s.Spawns[i]; !frameInRange(&spawn.Frame) || !inRange(spawn.Scale) {
			return errFar
		}
	}
	return nil
}

func (o *Objects) check() error {
	for i := range o.Buildings {
		if !frameInRange(&o.Buildings[i].Frame) {
			return errFar
		}
	}
	return checkStatics(o.Statics)
}

func checkStatics(statics []Placed) error {
	for i := range statics {
		if !frameInRange(&statics[i].Frame) {
			return errFar
		}
	}
	return nil
}

func (c *Cells) check(block space.Landblock) error {
	surfaces, portals := spanOrder{length: len(c.Surfaces)}, spanOrder{length: len(c.Portals)}
	visible, statics := spanOrder{length: len(c.Visible)}, spanOrder{length: len(c.Statics)}
	for i := range c.Cells {
		cell := &c.Cells[i]
		if !cell.ID.Indoors() || cell.ID.Landblock() != block || i > 0 && cell.ID <= c.Cells[i-1].ID {
			return fmt.Errorf("cell %v is out of order, or is no room of the landblock", cell.ID)
		}
		if !surfaces.admits(cell.Surfaces) || !portals.admits(cell.Portals) || !visible.admits(cell.Visible) || !statics.admits(cell.Statics) {
			return fmt.Errorf("a list of room %v is out of range", cell.ID)
		}
		if !frameInRange(&cell.Frame) {
			return errFar
		}
	}
	return checkStatics(c.Statics)
}

func (m *Model) check() error {
	if err := checkParts(m.Parts, len(m.Parts)); err != nil {
		return err
	}
	if err := checkOpenings(m.Openings); err != nil {
		return err
	}
	return m.Mesh.check()
}

// checkParts takes some of a Setup's parts, and the most that it may have in all.
func checkParts(parts []Part, all int) error {
	if all > MaxParts {
		return fmt.Errorf("it has %d parts", all)
	}
	previous := int32(-1)
	for i := range parts {
		p := &parts[i]
		if p.Index <= previous || int(p.Index) >= all || p.Parent < -1 || int(p.Parent) >= all {
			return fmt.Errorf("part %d has the number %d and the parent %d", i, p.Index, p.Parent)
		}
		if !frameInRange(&p.Frame) || !vectorInRange(&p.Scale) {
			return errFar
		}
		previous = p.Index
	}
	return nil
}

func checkOpenings(openings []Opening) error {
	for i := range openings {
		if len(openings[i].Corners) < 3 {
			return fmt.Errorf("opening %d lacks corners", i)
		}
	}
	return nil
}

func (m *Mesh) check() error {
	if err := checkIndices(m.Indices, len(m.Vertices), "vertex"); err != nil {
		return err
	}
	indices := spanOrder{length: len(m.Indices)}
	for i, b := range m.Batches {
		if !indices.admits(b.Indices) || b.Indices.Count%3 != 0 {
			return fmt.Errorf("batch %d is out of range, or is not whole triangles", i)
		}
	}
	return nil
}

func checkIndices(indices []uint32, length int, noun string) error {
	for _, index := range indices {
		if uint64(index) >= uint64(length) {
			return fmt.Errorf("it names %s %d of %d", noun, index, length)
		}
	}
	return nil
}

func (c *Collision) check() error {
	if err := checkParts(c.Parts, MaxParts); err != nil {
		return err
	}
	if i := slices.IndexFunc(c.Parts, func(p Part) bool { return !IsMesh(p.Model) }); i >= 0 {
		return fmt.Errorf("its part %v is not a GfxObj", c.Parts[i].Model)
	}
	return c.Solid.check()
}

func (s *Solid) check() error {
	if err := checkIndices(s.Listed, len(s.Polygons), "polygon"); err != nil {
		return err
	}
	corners := spanOrder{length: len(s.Corners)}
	for i := range s.Polygons {
		if span := s.Polygons[i].Corners; !corners.admits(span) || span.Count < 3 {
			return fmt.Errorf("polygon %d lacks corners", i)
		}
	}
	return checkTree(s.Nodes, len(s.Listed))
}

// treeWalk visits a BSP in the order in which it is stored: a node, its positive side, its negative side. So no node
// can be shared or lie in a cycle.
type treeWalk struct {
	nodes  []Node
	next   uint32
	listed spanOrder
}

func checkTree(nodes []Node, listed int) error {
	if len(nodes) == 0 {
		return nil
	}
	w := treeWalk{nodes: nodes, listed: spanOrder{length: listed}}
	if err := w.visit(0, 1); err != nil {
		return err
	}
	if int(w.next) < len(nodes) {
		return fmt.Errorf("BSP node %d has no parent", w.next)
	}
	return nil
}

func (w *treeWalk) visit(index uint32, depth int) error {
	if index != w.next || int(index) >= len(w.nodes) || depth > maxTreeDepth {
		return fmt.Errorf("BSP node %d is out of range, out of order or too deep", index)
	}
	w.next++
	n := &w.nodes[index]
	if !w.listed.admits(n.Listed) {
		return fmt.Errorf("the polygons of BSP node %d are out of range", index)
	}
	for _, child := range [2]uint32{n.Positive, n.Negative} {
		if child == 0 {
			continue
		}
		if err := w.visit(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (e *Environment) check() error {
	for i := range e.Shapes {
		s := &e.Shapes[i]
		if err := s.check(); err != nil {
			return fmt.Errorf("in shape %d, %w", s.Key, err)
		}
	}
	return nil
}

func (s *Shape) check() error {
	if err := s.Mesh.check(); err != nil {
		return err
	}
	if err := s.Solid.check(); err != nil {
		return err
	}
	if err := checkTree(s.Space, 0); err != nil {
		return err
	}
	return checkOpenings(s.Openings)
}

func (m *Image) check() error {
	checked, err := m.Pixels.Checked()
	if err == nil && (checked.Width != m.Pixels.Width || checked.Height != m.Pixels.Height) {
		return errors.New("its size is not that of its JPEG stream")
	}
	return err
}

func (a *Animation) check() error {
	keyframes := uint64(a.Keyframes)
	if keyframes > maxKeyframes || uint64(len(a.Frames)) != uint64(a.Parts)*keyframes {
		return fmt.Errorf("it has %d frames for %d parts and %d keyframes", len(a.Frames), a.Parts, a.Keyframes)
	}
	if len(a.RootMotion) > 0 && uint64(len(a.RootMotion)) != keyframes {
		return fmt.Errorf("it has root motion for %d of %d keyframes", len(a.RootMotion), a.Keyframes)
	}
	for i := range a.Hooks {
		if a.Hooks[i].Key >= a.Keyframes {
			return fmt.Errorf("it has a hook at keyframe %d of %d", a.Hooks[i].Key, a.Keyframes)
		}
	}
	return nil
}

func (a *Ambience) check() error {
	if len(a.ByTerrain) != terrainTypes {
		return fmt.Errorf("it covers %d terrain types", len(a.ByTerrain))
	}
	for kind, groups := range a.ByTerrain {
		if len(groups) != terrainTypes || slices.Min(groups) < -1 || int(slices.Max(groups)) >= len(a.Groups) {
			return fmt.Errorf("the groups of terrain type %d are out of range", kind)
		}
	}
	return nil
}

// check lets a kind that a later version has added pass.
func (l *ledger) check() error {
	for i := range l.Lines {
		key := l.Lines[i].Key
		inWorld := key.ID <= 0xFFFF && space.WholeWorld().Contains(key.Landblock())
		if key.Kind == 0 || key.Kind.ByLandblock() && !inWorld && !key.isRouteTile() || i > 0 && key.Compare(l.Lines[i-1].Key) <= 0 {
			return fmt.Errorf("the ledger's line for %v is out of range or out of order", key)
		}
	}
	return nil
}
