package player

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/physics"
)

// IsOnAnotherFloor reports whether a point just above or below the player belongs to another floor than the player's,
// by more than a step or some metres. A point in the air belongs to the floor beneath it, and one in the ground to none.
func (p *Player) IsOnAnotherFloor(point space.Position, metres float32) bool {
	const step = 1.5
	here, tolerance := p.Position(), max(step, metres)
	if p.Flying || exact.Abs(point.Origin[2]-here.Origin[2]) <= tolerance {
		return false
	}
	mine, hasMine := p.floorBeneath(here)
	theirs, hasTheirs := p.floorBeneath(point)
	return hasMine && hasTheirs && exact.Abs(mine-theirs) > tolerance
}

func (p *Player) floorBeneath(point space.Position) (z float32, found bool) {
	const radius, lift, deepest = 0.25, 0.5, 100
	point.Origin[2] += lift
	point, err := p.solids.Locate(point)
	if err != nil {
		return 0, false
	}
	if point.Cell.Outdoors() {
		ground, err := p.world.OnGround(point)
		if err != nil || point.Origin[2] < ground.Origin[2] {
			return 0, false
		}
	}
	end, err := physics.SweepSphere(&p.solids, point, mgl32.Vec3{0, 0, -deepest}, radius)
	return end.Origin[2] - radius, err == nil
}
