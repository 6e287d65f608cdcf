package physics

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

const village space.Landblock = 0xA9B4

// follow walks to each of some points in turn, given in the frame of a landblock, and returns the cells on the way.
func follow(t *testing.T, w *World, b Body, block space.Landblock, route ...vec) (Body, []space.CellID) {
	t.Helper()
	cells := []space.CellID{b.Cell}
	for _, goal := range route {
		for tick := 0; ; tick++ {
			way := goal.Add(space.Offset(b.Cell.Landblock(), block)).Sub(b.Origin)
			way[2] = 0
			if way.Len() < 0.07 {
				break
			}
			b = must(Step(w, b, Input{Move: scaled(way.Normalize(), 3.12)}, tickTime))
			if tick > 900 {
				t.Fatalf("stuck at %v on the way to %v", b.Position, goal)
			}
			cells = slices.Compact(append(cells, b.Cell))
		}
		wantStanding(t, b, b.Cell.Landblock(), goal.Add(space.Offset(b.Cell.Landblock(), block)), 0.08)
	}
	return b, cells
}

// rebuilt returns a world with one landblock's rooms and buildings changed, on level ground that is bare otherwise.
func (s *scene) rebuilt(block space.Landblock, height float32, change func(*cache.Objects, *cache.Cells)) *World {
	w := new(World)
	for _, b := range []space.Landblock{block, block + 0x100} {
		p, interior := newTestBlock(b), must(cache.Lookup[cache.Cells](s.library.cache, b))
		for i := range p.Terrain.Heights {
			p.Terrain.Heights[i] = height
		}
		if b == block {
			p.Objects.Buildings = must(s.library.cache.Outdoors(b)).Objects.Buildings
			change(&p.Objects, interior)
		}
		w.Add(must(s.library.Build(b, &p.Outdoors, interior)))
	}
	return w
}

func shiftedBy(by vec) func(*cache.Objects, *cache.Cells) {
	return func(o *cache.Objects, c *cache.Cells) {
		for i := range o.Buildings {
			o.Buildings[i].Origin = o.Buildings[i].Origin.Add(by)
		}
		for i := range c.Cells {
			c.Cells[i].Origin = c.Cells[i].Origin.Add(by)
		}
		for i := range c.Statics {
			c.Statics[i].Origin = c.Statics[i].Origin.Add(by)
		}
	}
}

func shifted(route []vec, by vec) (moved []vec) {
	for _, p := range route {
		moved = append(moved, p.Add(by))
	}
	return moved
}

func visitCellar(t *testing.T, w *World, shift vec) {
	t.Helper()
	route := shifted([]vec{{91, 109, 48}, {85.8, 109, 48.08}, {85.8, 113.6, 48.08}, {77.95, 113.6, 45.08}, {77.95, 108, 45.08}}, shift)
	start := stand(w, village, route[0][0], route[0][1], route[0][2])
	b, cells := follow(t, w, start, village, route...)
	if want := []space.CellID{start.Cell, 0xA9B40100, 0xA9B40101, 0xA9B40107, 0xA9B40106, 0xA9B40105, 0xA9B40104}; !slices.Equal(cells, want) {
		t.Errorf("the way down led through %v, want %v", cells, want)
	}
	slices.Reverse(route)
	if b, _ = follow(t, w, b, village, route...); b.Cell != start.Cell {
		t.Errorf("the way back ended in %v, want %v", b.Cell, start.Cell)
	}
}

func TestIndoors(t *testing.T) {
	s := demoScene(t)
	t.Run("down the cellar and out again", func(t *testing.T) { visitCellar(t, s.World, vec{}) })

	t.Run("a house across a landblock border", func(t *testing.T) {
		shift := vec{108, 0, 0} // its door is now in the next landblock
		w := s.rebuilt(village, 48, shiftedBy(shift))
		visitCellar(t, w, shift)
		wantStanding(t, walk(w, stand(w, village, 200, 105, 48), east(-3), 3), village+0x100, vec{5, 105, 48}, 0.11)
	})

	t.Run("portals that lead in circles or nowhere", func(t *testing.T) {
		visitCellar(t, s.rebuilt(village, 48, func(_ *cache.Objects, c *cache.Cells) {
			for i, cell := range c.Cells {
				own := slices.Clone(cache.In(c.Portals, cell.Portals))
				c.Cells[i].Portals = cache.Extend(&c.Portals, append(own, cache.Portal{Cell: cache.CellNumber(cell.ID)}, cache.Portal{Cell: 0x999}, cache.Portal{Cell: 3})...)
			}
		}), vec{})
	})

	t.Run("a dungeon, also a kilometre outside its landblock", func(t *testing.T) {
		for _, shift := range []vec{{}, {-1000, 1000, 0}} {
			start := demoPlace("dungeon")
			block := start.Cell.Landblock()
			w := s.rebuilt(block, 0, shiftedBy(shift))
			start.Origin = start.Origin.Add(shift)
			route := shifted([]vec{{175, 40, -16}, {177, 37, -16}, {185, 37, -16}, {187, 40, -16}, {214, 40, -21}}, shift)
			if b, _ := follow(t, w, must(Place(w, s.collider, start)), block, route...); b.Cell != block.Cell(0x10A) {
				t.Errorf("shifted by %v, the vault is %v", shift, b.Cell)
			}
		}
	})

	t.Run("the steep roof sheds a body", func(t *testing.T) {
		b := must(Place(s.World, s.collider, demoPlace("steep roof")))
		touched := false
		for range 120 {
			b = must(Step(s.World, b, Input{}, tickTime))
			touched = touched || b.GroundState == Touching
		}
		switch {
		case !touched:
			t.Error("it never touched the roof")
		case b.GroundState != Grounded:
			t.Errorf("it ended with ground state %v", b.GroundState)
		case b.Origin[2] > 48.01:
			t.Errorf("it ended above the ground, at %v", b.Position)
		}
	})

	t.Run("a body stuck on the ridge can step off", func(t *testing.T) {
		var b Body // whether it sticks depends on where its substeps end
		for z := float32(60); z < 62 && b.Origin[2] < 50; z += 0.05 {
			b = walk(s.World, stand(s.World, village, 109, 132.95, z), Input{}, 3)
		}
		wantStanding(t, walk(s.World, b, Input{Move: vec{0, -3, 0}}, 1), village, vec{109, 132.95, 57.95}, 0.3)
		if b = walk(s.World, b, Input{Move: vec{0, -3, 0}, StepOff: true}, 4); b.GroundState != Grounded || b.Origin[2] > 48.01 {
			t.Errorf("it ended at %v with stance %d", b.Position, b.GroundState)
		}
	})

	t.Run("locating", func(t *testing.T) {
		for _, c := range []struct {
			from place
			want space.CellID
		}{
			{place{village.Cell(1), vec{79.5, 108, 46}}, 0xA9B40104},
			{place{village.Cell(1), vec{79.5, 108, 70}}, 0xA9B4001D},
			{place{0xA9B40104, vec{86, 109, 49}}, 0xA9B40101},
			{place{0xA9B40101, vec{97, 109, 49}}, 0xA9B40025},
		} {
			if got := must(s.Locate(c.from.position())); got.Cell != c.want {
				t.Errorf("%v is in %v, want %v", c.from, got.Cell, c.want)
			}
		}
		if _, err := s.Locate(place{demoPlace("dungeon").Cell, vec{}}.position()); !errors.Is(err, ErrNoCell) {
			t.Errorf("solid rock gave %v", err)
		}
	})

	t.Run("every room has a place to stand", func(t *testing.T) {
		for _, block := range s.blocks {
			for _, c := range block.rooms {
				if b, err := PlaceInRoom(s.World, s.collider, c.id); err != nil || b.Cell != c.id || b.GroundState != Grounded {
					t.Errorf("%v: the body is at %v with stance %d: %v", c.id, b.Position, b.GroundState, err)
				}
			}
		}
	})

	t.Run("a pillar has no solid leaf, but no body is put into it", func(t *testing.T) {
		const vault, hall space.CellID = 0x99A4010A, 0x99A40104
		for id, pillar := range map[space.CellID]vec{vault: {219, 40, -21}, hall: {181, 40, -16}} {
			inPillar := func(b Body) bool {
				off := b.Origin.Sub(pillar)
				return max(off[0], -off[0], off[1], -off[1]) < 0.6
			}
			if b := must(PlaceInRoom(s.World, s.collider, id)); inPillar(b) {
				t.Errorf("%v: the body is put at %v", id, b.Position)
			}
			for step := float32(0); step < 1; step += 0.01 {
				if b := must(Place(s.World, s.collider, place{id, pillar.Add(vec{step, 0, 0})}.position())); inPillar(b) {
					t.Errorf("%v: %v m off the pillar's middle, the body is put at %v", id, step, b.Position)
				}
			}
		}
	})

	t.Run("the search for room does not pass through a wall", func(t *testing.T) {
		const backRoom space.CellID = 0xA9B4010B
		inBrazier := place{backRoom, vec{114.1, 136.6, 48.5}}
		if b := must(Place(s.World, s.collider, inBrazier.position())); b.Cell != backRoom {
			t.Errorf("the body is put at %v", b.Position)
		}
	})

	t.Run("no furniture makes a trap of a corner", func(t *testing.T) {
		for _, block := range s.blocks {
			for _, c := range block.rooms {
				inner := box{c.room.shape.bounds.min.Add(vec{0.5, 0.5, 1}), c.room.shape.bounds.max.Sub(vec{0.5, 0.5, 0})}
				corners := c.room.walls.hull(inner)
				for _, corner := range corners[:4] {
					b, err := Place(s.World, s.collider, place{c.id, corner}.position())
					if len(c.objects) > 0 && err == nil && !s.canLeave(b) {
						t.Errorf("a body cannot get away from %v", b.Position)
					}
				}
			}
		}
	})

	t.Run("placing pushes out of a room's wall", func(t *testing.T) {
		at := demoPlace("dungeon")
		at.Origin[0] = 145.1
		wantStanding(t, must(Place(s.World, s.collider, at)), at.Cell.Landblock(), vec{145.48, 40, -12}, 0.001)
	})

	t.Run("a door in a doorway is solid from both sides", func(t *testing.T) {
		door := must(s.AddSolid(SolidOptions{Shape: slab(0.6, 1.7, 2.4), At: place{0xA9B40100, vec{88.3, 109, 48.08}}.position()}))
		defer s.RemoveSolid(door)
		wantStanding(t, walk(s.World, stand(s.World, village, 91, 109, 48), east(-3), 2), village, vec{89.1, 109, 48}, 0.11)
		inside := must(Place(s.World, s.collider, place{0xA9B40101, vec{85, 109, 48.08}}.position()))
		wantStanding(t, walk(s.World, inside, east(3), 2), village, vec{87.5, 109, 48.08}, 0.11)
	})

	t.Run("a camera", func(t *testing.T) {
		for _, c := range []struct {
			from, want place
			offset     vec
		}{
			{place{0xA9B40104, vec{79.5, 108, 46.5}}, place{0xA9B40104, vec{77.2, 108, 46.5}}, vec{-9, 0, 0}}, // the cellar's wall
			{place{0xA9B40101, vec{86, 109, 49.5}}, place{0xA9B4001D, vec{92, 109, 49.5}}, vec{6, 0, 0}},      // out of the door
			{place{0xA9B4001D, vec{92, 109, 49.5}}, place{0xA9B40101, vec{86, 109, 49.5}}, vec{-6, 0, 0}},     // and in
		} {
			if got := must(SweepSphere(s.World, c.from.position(), c.offset, 0.3)); !c.want.matches(Body{Position: got}, 0.005) {
				t.Errorf("from %v the eye went to %v, want %v", c.from, got, c.want)
			}
		}
	})

	t.Run("colliders and shared shapes", func(t *testing.T) {
		if missing := must(s.library.Collider(0x02FFFFFF, 1)); *missing != *Human() || *s.collider != *Human() {
			t.Errorf("a missing Setup gives %+v and the demo's %+v, want both human", missing, s.collider)
		}
		switch _, err := s.library.Collider(PlayerSetup, 0); {
		case !errors.Is(err, ErrCollider):
			t.Errorf("a scale of 0 gives %v, want ErrCollider", err)
		case !strings.Contains(err.Error(), "'acdat show 0x02000001'"):
			t.Errorf("the error has no next step: %v", err)
		}
		if again := must(s.library.Load(village)); again.rooms[0].room.shape != s.cell(0xA9B40100).room.shape {
			t.Error("a second load made its own copy of a shape")
		}
	})
}
