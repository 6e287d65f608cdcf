// Package game is the world in motion: the player, the camera and the clock. It knows no window.
package game

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/exact"
	"github.com/derethkit/derethkit/runtime/internal/camera"
	"github.com/derethkit/derethkit/runtime/internal/sky"
	"github.com/derethkit/derethkit/runtime/internal/world"
)

// Options says where and when a game starts.
type Options struct {
	At       *space.Place // nil for a sensible spot
	Time     float64      // fraction of the day
	DayGroup *int         // nil for each day's own
	Fly      bool
}

// Input is what the player does during one frame.
type Input struct {
	Forward, Right, Turn, Rise float64 // from -1 to 1; Turn is clockwise
	Slow                       bool
	ToggleFly                  bool
	LookRight, LookUp          float64 // degrees
	Zoom                       float64 // notches of the wheel
}

// Game belongs to one goroutine.
type Game struct {
	World  *world.World
	Player space.Position
	Flying bool
	Clock  sky.Clock
	Group  *cache.DayGroup
	Sky    sky.State

	heading, flyPitch float64
	follow            camera.Follow
	forcedGroup       *int
}

// New starts a game.
func New(w *world.World, options Options) (*Game, error) {
	g := &Game{World: w, Flying: options.Fly, Clock: sky.Clock{Calendar: w.Calendar}, follow: camera.NewFollow(), forcedGroup: options.DayGroup}
	if n := options.DayGroup; n != nil {
		if _, err := w.DayGroup(*n); err != nil {
			return nil, err
		}
	}
	if err := sky.CheckTime(options.Time); err != nil {
		return nil, err
	}
	var err error
	if options.At != nil {
		g.Player, err = w.Resolve(*options.At)
	} else {
		g.Player, err = w.Start()
	}
	g.heading = g.Player.Heading()

	// Start on a day of the first group, which is a sunny one in the game's dats.
	const daysToTry = 1000
	for day := range daysToTry {
		if g.Clock.SetTo(day, options.Time); g.groupOfToday() == 0 {
			break
		}
	}
	g.updateSky()
	return g, err
}

func (g *Game) groupOfToday() int {
	year, day, _ := g.Clock.Date()
	return sky.GroupOf(g.World.Calendar, len(g.World.Sky.Groups), year, day)
}

func (g *Game) updateSky() {
	index := g.groupOfToday()
	if g.forcedGroup != nil {
		index = *g.forcedGroup
	}
	if index < len(g.World.Sky.Groups) {
		g.Group = &g.World.Sky.Groups[index]
	} else if g.Group == nil {
		g.Group = new(cache.DayGroup) // the Region has no sky
	}
	_, _, time := g.Clock.Date()
	g.Sky.Set(g.Group, time)
}

// Step advances the game by dt seconds.
func (g *Game) Step(in Input, dt float64) error {
	g.Clock.Ticks += dt
	g.updateSky()
	if in.ToggleFly {
		g.Flying = !g.Flying
	}
	if g.Flying {
		return g.fly(in, dt)
	}
	g.follow.Adjust(in.LookRight, in.LookUp, in.Zoom)
	return g.walk(in, dt)
}

// View returns the camera's view, in the frame of the player's landblock.
func (g *Game) View() camera.View {
	if g.Flying {
		return camera.View{Eye: camera.Pivot(g.Player.Origin), Forward: camera.Direction(g.heading, g.flyPitch)}
	}
	const clearance = 0.4
	view, under := g.follow.View(g.Player.Origin, g.heading), g.Player
	under.Origin = view.Eye
	if ground, err := g.World.OnGround(under); err == nil && !g.Player.Cell.Indoors() && view.Eye[2] < ground.Origin[2]+clearance {
		view.Eye[2] = ground.Origin[2] + clearance
		view.Forward = exact.Normalize(camera.Pivot(g.Player.Origin).Sub(view.Eye))
	}
	return view
}
