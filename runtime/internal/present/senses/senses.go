// Package senses runs what is only seen and heard of a game: its effects and its sound. It knows no GL.
package senses

import (
	"cmp"
	"context"
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/present/sound"
	"github.com/derethkit/derethkit/runtime/internal/present/speaker"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

// Options says where the sound goes.
type Options struct {
	Speaker   bool
	Recording string // a WAV file; "" for none
	Radius    int    // landblocks of objects
	Seed      uint64
	Warn      func(error) // may be nil
	Skipping  func() bool // whether a server's sounds and effects are to be left out just now; may be nil
}

// Senses belongs to the game's goroutine.
type Senses struct {
	Stage  *effects.System
	Player *effects.Actor
	Sound  *sound.System

	game          *game.Game
	speaker       *speaker.Speaker
	speakerFailed bool
	mute          bool
	skipping      func() bool

	session *online.Session // nil offline
	roles   map[wire.ObjectID]*role
	steps   int
	failure error
}

// New starts the effects and sound of a game. They must be closed before it.
func New(g *game.Game, o Options) (s *Senses, err error) {
	s = &Senses{game: g, roles: map[wire.ObjectID]*role{}, mute: !o.Speaker && o.Recording == "", skipping: o.Skipping}
	if s.Sound, err = sound.New(g.World, o.Seed); err != nil {
		return nil, err
	}
	var ear effects.SoundSink
	s.Sound.Warn = o.Warn
	if !s.mute {
		ear = s.Sound
	}
	s.Stage = effects.New(g.World, ear, o.Radius, o.Seed)
	if s.Player, err = s.Stage.Add(physics.PlayerSetup); err == nil && o.Recording != "" {
		err = s.Sound.Record(o.Recording)
	}
	if err != nil {
		return nil, cmp.Or(err, s.Close())
	}
	tables := g.Tables()
	s.Player.SetSoundTable(tables.Sounds)
	s.Player.SetScriptTable(tables.Scripts)
	if o.Speaker {
		s.speaker = speaker.Open(s.Sound.Mix())
	}
	return s, nil
}

// Step follows a step of the game. Trouble with sound, which does not end the game, goes to Options.Warn.
func (s *Senses) Step(dt float64) error {
	g := s.game
	if s.session != nil {
		s.stepCast()
	} else {
		s.Player.SetPosition(g.Player)
		if figure := g.Figure(); figure != nil {
			s.Player.SetPose(figure.Pose)
		}
		s.Player.RunHooks(g.Hooks())
	}
	err := cmp.Or(s.failure, s.Stage.Step(effects.FrameState{Player: g.Player, Eye: g.View.Eye, EyeCell: g.EyeCell, Group: g.Group, Sky: &g.Sky, FogOverride: g.Fogged}, dt))
	if s.mute {
		return err
	}
	s.checkSpeaker()
	if trouble := s.Sound.Step(sound.Listener{Position: g.Player, Heading: g.ViewHeading(), Outdoors: g.InOpenAir()}, dt); trouble != nil && s.Sound.Warn != nil {
		s.Sound.Warn(trouble)
	}
	return err
}

// checkSpeaker says once that the device did not open, or has failed since.
func (s *Senses) checkSpeaker() {
	if s.speaker == nil || s.speakerFailed || s.Sound.Warn == nil {
		return
	}
	if err := s.speaker.Err(); err != nil {
		s.speakerFailed = true
		s.Sound.Warn(fmt.Errorf("%w; check it and start again, or play with --no-audio", err))
	}
}

// Wait lets the game run for some seconds with no hand on the controls. It waits for all that loads, so that the same
// seed gives the same scene.
func (s *Senses) Wait(ctx context.Context, seconds float64) error {
	const tick = 1.0 / 30
	settle := func(dt float64) error {
		return cmp.Or(s.Stage.WaitLoaded(ctx, s.game.Player.Cell.Landblock()), s.Step(dt), ctx.Err())
	}
	err := cmp.Or(settle(0), settle(0)) // the first step asks for the sky's scripts
	for ; seconds > 0 && err == nil; seconds -= tick {
		err = cmp.Or(s.game.Step(game.Input{}, min(seconds, tick)), settle(min(seconds, tick)))
	}
	return err
}

// Close finishes the recording, if there is one.
func (s *Senses) Close() error {
	s.Stage.Close()
	err := s.Sound.Close()
	if s.speaker != nil {
		s.speaker.Close()
	}
	return err
}
