package follow

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
)

const (
	// evasionNodes bounds the search for a way round, which runs within one step.
	evasionNodes = 300
	// maxEvasions is how often a body tries to get past one place.
	maxEvasions = 8
	samePlace   = 1.5 // metres
	// After an obstruction a body takes short strides for some seconds. Long ones bump its head on low stairs.
	shortStride, shortStrideTime = 0.2, 1.0
)

// recovery is the attempts to get past one place.
type recovery struct {
	place           space.Position
	attempts        int
	shortStridesFor float64 // seconds
	// The keys that are held for some seconds, without regard to the route.
	keys    movement.Intent
	seconds float64
}

// Evade tries to get past an obstruction: by a way round that the physics finds, and otherwise by waiting, backing off,
// stepping aside and hopping. It reports false once all of those have failed.
func (f *Follower) Evade(w *physics.World, self *Self, mayJump bool) bool {
	r := &f.recovery
	if r.place.Cell == 0 || physics.Toward(r.place, f.obstruction.Position).Len() > samePlace {
		*r = recovery{place: f.obstruction.Position}
	}
	r.attempts++
	r.shortStridesFor = shortStrideTime * float64(r.attempts%2) // long strides climb higher
	if r.attempts > maxEvasions {
		return false
	}
	// After two detours that have not helped, every other attempt is one of the moves below.
	if (r.attempts <= 2 || r.attempts%2 == 0) && f.goRound(w, self) {
		return true
	}
	const nudge, pause = 0.25, 0.7
	moves := [...]recovery{
		{seconds: pause},
		{keys: movement.Intent{Forward: -1}, seconds: nudge},
		{keys: movement.Intent{Forward: -1, Right: 1}, seconds: nudge},
		{keys: movement.Intent{Forward: 1, Run: true, Jump: mayJump}, seconds: nudge},
		{keys: movement.Intent{Forward: -1, Right: -1}, seconds: nudge},
	}
	move := moves[(r.attempts-1)%len(moves)]
	r.keys, r.seconds = move.keys, move.seconds
	f.beginLeg(f.from)
	return true
}

func (f *Follower) stepRecovery(dt float64) movement.Intent {
	r := &f.recovery
	r.seconds -= dt
	if r.seconds <= 0 {
		r.keys.Jump = false // releasing it jumps, in the direction of the other keys
	}
	return r.keys
}

// goRound puts a detour in place of the next stretch of the route.
func (f *Follower) goRound(w *physics.World, self *Self) bool {
	const enough = 16
	var ahead []space.Position
	for _, waypoint := range f.waypoints[:min(len(f.waypoints), enough)] {
		if waypoint.IsJump() {
			break
		}
		ahead = append(ahead, waypoint.Position)
	}
	way, found := route.Detour(w, f.obstruction, ahead, route.DetourOptions{Limit: evasionNodes})
	if !found {
		return false
	}
	f.waypoints = slices.Concat(way.Waypoints(w, self.Body), f.waypoints[way.Passed:])
	f.beginLeg(self.Position)
	return true
}
