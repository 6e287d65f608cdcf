package practice

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
)

// populateFallback puts two people near the first starting area that has a floor.
func (s *Server) populateFallback() {
	s.logf("the cache is not the demo world's, so there is no door, portal, lifestone or item")
	for _, area := range s.rules.charGen.StartingAreas {
		if len(area.Locations) > 0 {
			s.places = append(s.places, place{area.Name, area.Locations[0]})
		}
	}
	partner, carter := s.villagerVisuals(0), s.villagerVisuals(1)
	if partner.setup == 0 {
		return
	}
	for _, start := range s.places {
		spots, err := s.spotsAround(start.at, mgl32.Vec3{0, 8, 0}, mgl32.Vec3{4, 4, 0}, mgl32.Vec3{4, -10, 0})
		if err != nil {
			s.logf("nobody can stand in the starting area %q: %v", start.name, err)
			continue
		}
		s.addMonster(Partner, partner, spots[0])
		s.addVillager(Carter, "Good day.", carter, spots[1], spots[2])
		return
	}
}

// spotsAround returns a place to stand for each offset, which is given in the frame of a start. Each is as far as a
// player gets by walking that way from the start, so it has a floor and can be reached.
func (s *Server) spotsAround(start space.Position, offsets ...mgl32.Vec3) (spots []space.Position, err error) {
	figure, err := s.world.Library.Collider(physics.PlayerSetup, 1)
	if err != nil {
		return nil, err
	}
	err = s.solids.Around(start, 0, func(solids *physics.World) error {
		from, err := physics.Place(solids, figure, start)
		if err != nil {
			return err
		}
		from, landed := physics.Drop(solids, from)
		if !landed {
			return errors.New("there is no floor")
		}
		spots = []space.Position{from.Position}
		for _, way := range offsets {
			spots = append(spots, walkClearOf(spots, solids, from, from.Orientation.Rotate(way)))
		}
		spots = spots[1:]
		return nil
	})
	return spots, err
}

// walkClearOf returns where a walk ends. If that is close to a position that is taken, it tries shorter walks and other
// directions, and settles for the end with the most room.
func walkClearOf(taken []space.Position, solids *physics.World, from physics.Body, way mgl32.Vec3) space.Position {
	const ample, directions = 2, 8 // metres, and how many are tried
	best, most := from.Position, float32(0)
	for try := 0; try < 2*directions && most < ample; try++ {
		turned := facing(float64(try * 360 / directions)).Rotate(way)
		end, _, err := physics.Sweep(solids, from, turned.Mul(1/float32(1+try/directions)))
		if err != nil || end.GroundState != physics.Grounded {
			continue
		}
		distances := make([]float32, len(taken))
		for i, other := range taken {
			distances[i] = physics.Toward(other, end.Position).Len()
		}
		if room := slices.Min(distances); room > most {
			best, most = end.Position, room
		}
	}
	return best
}
