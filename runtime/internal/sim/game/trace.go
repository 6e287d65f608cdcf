package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

// Tracer is told the state of some systems after each tick of physics.
type Tracer struct {
	Systems []string
	Line    func(state any) // a struct whose first field, Trace, names the system
}

// TraceSystems lists what can be traced.
func TraceSystems() []string { return []string{"sky", "motion", "slope", "physics", "camera"} }

func (g *Game) trace(body physics.Body) {
	for _, system := range g.Tracer.Systems {
		g.Tracer.Line(g.stateOf(system, body))
	}
}

func (g *Game) stateOf(system string, body physics.Body) any {
	switch system {
	case "sky":
		year, day, time := g.Clock.Date()
		return struct {
			Trace             string
			Year, Day         int
			Time              float32
			Group             string
			Sun               mgl32.Vec3
			Ambient, FogStart float32
			FogEnd            float32
		}{system, year, day, time, g.Group.Name, g.Sky.Sun, g.Sky.Ambient, g.Sky.FogStart, g.Sky.FogEnd}
	case "motion":
		state := struct {
			Trace           string
			Stance, Command space.ID // 0 without a motion table
			Speed           float64
			Busy            bool
		}{Trace: system}
		if a := g.Animator(); a != nil {
			command, speed := a.State()
			state.Stance, state.Command, state.Speed, state.Busy = space.ID(a.Stance()), space.ID(command), speed, a.Busy()
		}
		return state
	case "slope":
		normal := groundOf(body)
		return struct {
			Trace    string
			Normal   mgl32.Vec3
			Degrees  float32
			Walkable bool
		}{system, normal, mgl32.RadToDeg(float32(math.Atan2(float64(normal.Vec2().Len()), float64(normal[2])))), body.GroundState == physics.Grounded}
	case "camera":
		return struct {
			Trace             string
			Kind              camera.Kind
			Eye               mgl32.Vec3
			Heading, Distance float32
		}{system, g.Camera.Kind(), g.View.Eye, float32(g.ViewHeading()), g.View.Eye.Sub(camera.Pivot(g.Player.Origin)).Len()}
	}
	return struct {
		Trace               string
		Cell                space.CellID
		Pos                 mgl32.Vec3
		Heading             float32
		Grounded, Colliding bool
		Vel                 mgl32.Vec3
	}{system, body.Cell, body.Origin, float32(body.Heading()), body.GroundState == physics.Grounded, body.Collided, body.Velocity}
}

// groundOf returns the normal of what a body touches, or zero in the air.
func groundOf(body physics.Body) mgl32.Vec3 {
	if body.GroundState == physics.Airborne {
		return mgl32.Vec3{}
	}
	return body.Contact.Normal
}
