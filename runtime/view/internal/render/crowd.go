//go:build cgo

package render

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// transform is the top three rows of a matrix.
type transform [3]mgl32.Vec4

func transformOf(m mgl32.Mat4) transform { return transform{m.Row(0), m.Row(1), m.Row(2)} }

func (t transform) matrix() mgl32.Mat4 {
	return mgl32.Mat4FromRows(t[0], t[1], t[2], mgl32.Vec4{0, 0, 0, 1})
}

// instance is one mesh in one place.
type instance struct {
	look      *look
	bounds    sphere
	transform transform
}

// crowd is instances that load and leave together, such as a landblock's scenery and buildings.
type crowd struct {
	open, sealed []instance // those that can be seen from the open air, and the others
	sealedCells  map[space.CellID]bool
	suites       map[space.CellID]*[]instance // those of all the rooms that portals join to a cell
	bounds       sphere
	looks        map[lookKey]*look // each taken from the pool once
	parts        map[space.ID][]cache.Part
	movers       []mover
	routines     map[space.ID]*routine // nil in a crowd that is drawn at rest
}

func newCrowd() *crowd { return &crowd{looks: map[lookKey]*look{}, parts: map[space.ID][]cache.Part{}} }

func (c *crowd) place(list *[]instance, l *look, m mgl32.Mat4) {
	if len(l.batches) == 0 {
		return
	}
	bounds := sphere{mgl32.TransformCoordinate(l.bounds.centre, m), l.bounds.radius * mgl32.ExtractMaxScale(m)}
	if len(c.open)+len(c.sealed) == 0 {
		c.bounds = sphere{centre: mgl32.Vec3{space.BlockSize / 2, space.BlockSize / 2, bounds.centre[2]}}
	}
	c.bounds = c.bounds.including(bounds)
	*list = append(*list, instance{l, bounds, transformOf(m)})
}

func (c *crowd) upload() {
	for _, l := range c.looks {
		l.upload()
	}
	c.parts = nil
}

// placeModel adds every part of a model.
func (a *assets) placeModel(c *crowd, list *[]instance, p cache.Placed, scale float32, shell bool) (err error) {
	parts, known := c.parts[p.Model]
	if !known {
		if parts, err = a.cache.Parts(p.Model); err != nil {
			return err
		}
		c.parts[p.Model] = parts
	}
	whole := frameMatrix(p.Frame, mgl32.Vec3{scale, scale, scale})
	for _, part := range parts {
		key := lookKey{id: part.Model, shell: shell}
		if c.looks[key] == nil {
			if c.looks[key], err = a.takeMesh(part.Model, shell); err != nil {
				return err
			}
		}
	}
	r, err := a.routineOf(c, p.Model, shell)
	if r != nil {
		c.movers = append(c.movers, mover{r, whole, sphere{p.Origin, scale * r.reach}, list == &c.sealed})
		return nil
	}
	for _, part := range parts {
		c.place(list, c.looks[lookKey{id: part.Model, shell: shell}], whole.Mul4(frameMatrix(part.Frame, part.Scale)))
	}
	return err
}

func (a *assets) gatherOutdoors(c *crowd, block space.Landblock) error {
	outdoors, err := a.cache.Outdoors(block)
	if outdoors == nil {
		return err
	}
	buildings := len(outdoors.Objects.Buildings) // which come first
	for placed, scale := range outdoors.Standing {
		if err := a.placeModel(c, &c.open, placed, scale, buildings > 0); err != nil {
			return err
		}
		buildings--
	}
	return nil
}

func (a *assets) gatherInterior(c *crowd, block space.Landblock) error {
	interior, err := cache.Lookup[cache.Cells](a.cache, block)
	if interior == nil {
		return err
	}
	c.sealedCells, c.suites = map[space.CellID]bool{}, emptySuites(interior)
	for _, cell := range interior.Cells {
		list := &c.open
		if cell.Flags&cache.CellSeenOutside == 0 {
			list, c.sealedCells[cell.ID] = &c.sealed, true
		}
		first := len(*list)
		err := a.placeRoom(c, list, cell, cache.In(interior.Surfaces, cell.Surfaces))
		for _, placed := range cache.In(interior.Statics, cell.Statics) {
			err = cmp.Or(err, a.placeModel(c, list, placed, 1, false))
		}
		if err != nil {
			return err
		}
		*c.suites[cell.ID] = append(*c.suites[cell.ID], (*list)[first:]...)
	}
	return nil
}

// emptySuites gives one list to each group of cells that portals join.
func emptySuites(interior *cache.Cells) map[space.CellID]*[]instance {
	suites := make(map[space.CellID]*[]instance, len(interior.Cells))
	for i := range interior.Cells {
		suite := new([]instance)
		for queue := []*cache.Cell{&interior.Cells[i]}; len(queue) > 0; queue = queue[1:] {
			if cell := queue[0]; cell != nil && suites[cell.ID] == nil {
				suites[cell.ID] = suite
				for _, p := range cache.In(interior.Portals, cell.Portals) {
					queue = append(queue, interior.Find(cell.ID.Landblock().Cell(uint16(p.Cell))))
				}
			}
		}
	}
	return suites
}

func (a *assets) placeRoom(c *crowd, list *[]instance, cell cache.Cell, surfaces []space.ID) (err error) {
	key := lookKey{cell.Environment, cell.Shape, fmt.Sprint(surfaces), true}
	if c.looks[key] == nil {
		c.looks[key], err = a.looks.take(key, func() (*look, error) {
			environment, err := cache.Lookup[cache.Environment](a.cache, cell.Environment)
			if environment == nil || environment.Shape(cell.Shape) == nil {
				return &look{key: key}, err
			}
			return a.newLook(key, &environment.Shape(cell.Shape).Mesh, surfaces)
		})
	}
	if err == nil {
		c.place(list, c.looks[key], frameMatrix(cell.Frame, mgl32.Vec3{1, 1, 1}))
	}
	return err
}

// loadModel makes a crowd of one model at the origin, which stays for as long as the renderer.
func (a *assets) loadModel(id space.ID) (*crowd, error) {
	c := newCrowd()
	if err := a.placeModel(c, &c.open, cache.Placed{Model: id}, 1, false); err != nil {
		return nil, err
	}
	c.upload()
	return c, nil
}

// crowdLoader streams one crowd for each landblock.
type crowdLoader struct {
	assets *assets
	gather func(*crowd, space.Landblock) error
}

func (l crowdLoader) Load(block space.Landblock) (*crowd, error) {
	c := newCrowd()
	c.routines = map[space.ID]*routine{}
	return c, l.gather(c, block)
}

func (crowdLoader) Arrive(_ space.Landblock, c *crowd) { c.upload() }

func (l crowdLoader) Leave(_ space.Landblock, c *crowd) {
	for _, taken := range c.looks {
		l.assets.giveBack(taken)
	}
}
