// Package game is the world in motion: the player, the camera and the clock. It knows no window.
package game

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/sim/movement"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
	"github.com/derethkit/derethkit/runtime/internal/sim/stream"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// Options says where and when a game starts.
type Options struct {
	At        *space.Place // nil for a sensible spot
	Time      float64      // fraction of the day
	DayGroup  *int         // nil for each day's own
	Fly       bool
	Abilities movement.Abilities
}

// Input is what the player does during one frame.
type Input struct {
	Forward, Right, Turn, Rise       float64 // from -1 to 1; Turn is clockwise
	Haste                            float64 // as in movement.Intent
	Slow                             bool
	Jump                             bool // charges while it is held
	ToggleFly                        bool
	ToggleCombat, Attack, NextOutfit bool // each for the one frame in which its key goes down
	Look                             camera.Adjustment
}

// Game belongs to one goroutine.
type Game struct {
	World   *world.World
	Player  space.Position // as it is drawn
	View    camera.View    // in the frame of the player's landblock
	EyeCell space.CellID
	Camera  *camera.Rig
	Tracer  Tracer
	Flying  bool
	Clock   sky.Clock
	Group   *cache.DayGroup
	Sky     sky.State
	Fog     sky.Override
	Fogged  bool // whether Fog is in force

	heading, flyPitch float64
	followed          space.Position // where the camera last saw the player
	forcedGroup       *int

	solids    physics.World
	blocks    *stream.Stream[*physics.Block]
	figure    *physics.Collider
	abilities movement.Abilities
	walker    *movement.Controller // stale while flying
	character *character

	served bool
	avatar Avatar
	replayed
	leapt func(power float64, velocity mgl32.Vec3)
}

// New starts a game, which must be closed.
func New(w *world.World, options Options) (*Game, error) {
	g := &Game{World: w, Flying: options.Fly, Clock: sky.Clock{Calendar: w.Calendar}, Camera: camera.NewRig(), forcedGroup: options.DayGroup}
	if n := options.DayGroup; n != nil {
		if _, err := w.DayGroup(*n); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(sky.CheckTime(options.Time), options.Abilities.Check()); err != nil {
		return nil, err
	}
	g.blocks = stream.New(collisionLoader{w.Library, &g.solids}, collisionRadius)
	if err := g.enter(options); err != nil {
		g.Close()
		return nil, err
	}
	g.snapCamera()

	// Start on a day of the first group, which is a sunny one in the game's dats.
	const daysToTry = 1000
	for day := range daysToTry {
		g.Clock.SetTo(day, options.Time)
		if g.groupOfToday() == 0 {
			break
		}
	}
	g.updateSky()
	return g, nil
}

// enter puts the player at its start.
func (g *Game) enter(options Options) (err error) {
	if g.figure, err = g.World.Library.Collider(physics.PlayerSetup, 1); err != nil {
		return err
	}
	if g.character, err = loadCharacter(g.World.Cache, physics.PlayerSetup); err != nil {
		return err
	}
	if options.At != nil {
		g.Player, err = g.World.Resolve(*options.At)
	} else {
		g.Player, err = g.World.Start()
	}
	g.heading, g.abilities = g.Player.Heading(), options.Abilities
	if err != nil {
		return err
	}
	if options.Fly {
		return g.settleCollision() // which says whether the eye is in a house
	}
	return g.land()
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
	g.Fogged = g.Fog.Apply(&g.Sky)
}

// Step advances the game by dt seconds.
func (g *Game) Step(in Input, dt float64) error {
	g.Clock.Ticks += dt
	g.updateSky()
	err := g.streamCollision()
	switch {
	case err != nil:
	case g.served && g.Flying:
		err = g.fly(Input{Look: in.Look}, dt)
	case g.served:
		err = g.walk(in, dt)
	case in.ToggleFly && g.Flying:
		err = g.land()
	case in.ToggleFly || g.Flying:
		g.Flying, err = true, g.fly(in, dt)
	default:
		err = g.walk(in, dt)
	}
	if !g.served {
		err = cmp.Or(err, g.animate(in, dt))
	}
	g.aim(in.Look, dt)
	return err
}

// Close stops the background loading.
func (g *Game) Close() { g.blocks.Close() }
