package portals

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func eyeAt(at, forward mgl32.Vec3) *Eye {
	return &Eye{at, mgl32.Perspective(1, 1.5, 0.15, 1000).Mul4(mgl32.LookAtV(at, at.Add(forward), mgl32.Vec3{0, 0, 1}))}
}

// door is two metres square.
func door(from, to RoomIndex, centre, normal mgl32.Vec3) Portal {
	up := mgl32.Vec3{0, 0, 1}
	side := normal.Cross(up)
	return NewPortal(from, to, normal, []mgl32.Vec3{
		centre.Sub(side).Sub(up), centre.Add(side).Sub(up), centre.Add(side).Add(up), centre.Sub(side).Add(up),
	})
}

// grid is side by side rooms of 10 m, each with a door in the middle of every wall.
func grid(side int) [][]Portal {
	portals := make([][]Portal, side*side)
	for room := range portals {
		x, y := room/side, room%side
		for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			to, normal := RoomIndex((x+step[0])*side+y+step[1]), mgl32.Vec3{float32(step[0]), float32(step[1]), 0}
			if min(x+step[0], y+step[1]) < 0 || max(x+step[0], y+step[1]) >= side {
				to = Outside
			}
			portals[room] = append(portals[room], door(RoomIndex(room), to, mgl32.Vec3{float32(10*x + 5), float32(10*y + 5), 0}.Add(normal.Mul(5)), normal))
		}
	}
	return portals
}

func TestOnlyRoomsInLineWithTheDoorsAreSeen(t *testing.T) {
	w, eye := NewTraversal(grid(3)), eyeAt(mgl32.Vec3{5, 5, 0}, mgl32.Vec3{0, 1, 0})
	w.Enter(0, Screen())
	outside := w.Finish(eye)
	// The last door is 25 m off and reaches 1 m up.
	if want := float32(1 / (25 * math.Tan(0.5))); !slices.Equal(w.Rooms, []RoomIndex{0, 1, 2}) || len(w.Exits) != 1 || mgl32.Abs(outside.Top-want) > 1e-4 {
		t.Errorf("saw rooms %v and %d exits through %v, where the top should be %v", w.Rooms, len(w.Exits), outside, want)
	}
	if allocs := testing.AllocsPerRun(10, func() { w.Reset(); w.Enter(0, Screen()); w.Finish(eye) }); allocs > 0 {
		t.Errorf("a walk allocates %v times", allocs)
	}
}

func TestADoorIsLookedIntoOnlyFromOutside(t *testing.T) {
	portals := grid(1)
	w, eye := NewTraversal(portals), eyeAt(mgl32.Vec3{5, -5, 0}, mgl32.Vec3{0, 1, 0})
	for i := range portals[0] {
		w.LookInto(eye, &portals[0][i], Screen())
	}
	w.Finish(eye)
	switch {
	case len(w.Doors) != 1 || w.Doors[0].Plane[1] != -1:
		t.Errorf("looked into %v, want only the south door", w.Doors)
	case len(w.Exits) != 1 || w.Exits[0].Plane[1] != 1:
		t.Errorf("looked out of %v, want only the north door", w.Exits)
	}
}

func TestAnEyeInADoorwaySeesBothRooms(t *testing.T) {
	for _, y := range []float32{9.99, 10, 10.01} {
		w := NewTraversal(grid(3))
		w.Enter(0, Screen())
		w.Finish(eyeAt(mgl32.Vec3{5, y, 0}, mgl32.Vec3{1, 0, 0}))
		if !w.Visible(1) {
			t.Errorf("from y = %v only rooms %v are seen", y, w.Rooms)
		}
	}
}

func TestEveryRoomThatARayReachesIsSeen(t *testing.T) {
	const side = 6
	portals, random, reached, seen := grid(side), rand.New(rand.NewPCG(1, 2)), 0, 0
	w := NewTraversal(portals)
	for range 300 {
		at, heading := mgl32.Vec3{random.Float32() * 10 * side, random.Float32() * 10 * side, 0}, random.Float64()*2*math.Pi
		along := func(angle float64) mgl32.Vec3 {
			return mgl32.Vec3{float32(math.Sin(angle)), float32(math.Cos(angle)), 0}
		}
		start := RoomIndex(int(at[0]/10)*side + int(at[1]/10))
		w.Reset()
		w.Enter(start, Screen())
		w.Finish(eyeAt(at, along(heading)))
		seen += len(w.Rooms)
		for turn := -0.68; turn < 0.68; turn += 0.01 {
			for room, ray := start, along(heading+turn); room != Outside; reached++ {
				if !w.Visible(room) {
					t.Fatalf("from %v a ray along %v reaches room %d, which is not among %v", at, ray, room, w.Rooms)
				}
				i := slices.IndexFunc(portals[room], func(p Portal) bool {
					rate := p.Plane.Vec3().Dot(ray)
					return rate > 0 && at.Add(ray.Mul(-p.signedDistance(at)/rate)).Sub(p.centre).Len() < 1
				})
				if i < 0 {
					break
				}
				room = portals[room][i].To
			}
		}
	}
	if reached < 1000 || seen > 300*4 {
		t.Errorf("rays passed %d doors, and the walks saw %d rooms", reached, seen)
	}
}

func TestPortalsThatLoopOrAreNotNumbersEndTheTraversal(t *testing.T) {
	nan, north := float32(math.NaN()), mgl32.Vec3{0, 1, 0}
	w := NewTraversal([][]Portal{
		{door(0, 0, north.Mul(5), north), door(0, 1, north.Mul(5), north), door(0, 2, mgl32.Vec3{nan, 5, 0}, north), NewPortal(0, 2, north, nil)},
		{door(1, 0, north.Mul(6), north)}, nil,
	})
	w.Enter(0, Screen())
	w.Finish(eyeAt(mgl32.Vec3{0, 1, 0}, north))
	if !slices.Equal(w.Rooms, []RoomIndex{0, 1}) {
		t.Errorf("saw %v", w.Rooms)
	}
}
