// Package audiovisual runs what is only seen and heard of a game: its effects and its sound. It knows no GL.
package audiovisual

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/effects"
	"github.com/derethkit/derethkit/runtime/internal/present/sound"
	"github.com/derethkit/derethkit/runtime/internal/present/speaker"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// Game is what a System follows. A client is one.
type Game interface {
	Scene() *scene.Scene
	Step(time.Duration) error
}

// Options says where the sound goes.
type Options struct {
	Speaker   bool
	Recording string // a WAV file; "" for none
	Radius    int    // landblocks of objects
	Seed      uint64
	Warn      func(error) // may be nil
}

// System belongs to the game's goroutine.
type System struct {
	Effects *effects.System
	Sound   *sound.System

	game          Game
	options       Options
	world         *world.World // whose effects and sounds are played
	eye           *viewpoint.Viewpoint
	speaker       *speaker.Speaker
	speakerFailed bool
	mute          bool

	actors  []objectActor // by entity.Slot
	steps   int
	failure error
}

// New starts the effects and sound of a game, as seen and heard from a viewpoint. They must be closed before the game.
func New(game Game, eye *viewpoint.Viewpoint, o Options) (s *System, err error) {
	w := game.Scene().World
	s = &System{game: game, options: o, eye: eye, mute: !o.Speaker && o.Recording == ""}
	s.Sound, err = sound.New(w, o.Seed)
	if err != nil {
		return nil, err
	}
	s.Sound.Warn = o.Warn
	s.startEffects(w)
	if o.Recording != "" {
		if err := s.Sound.Record(o.Recording); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	if o.Speaker {
		s.speaker = speaker.Open(s.Sound.Mix())
	}
	return s, nil
}

func (s *System) startEffects(w *world.World) {
	var sink effects.SoundSink
	if !s.mute {
		sink = s.Sound
	}
	s.world, s.Effects, s.actors = w, effects.New(w, sink, s.options.Radius, s.options.Seed), nil
}

// Step follows one step of the game, of dt real seconds, once the viewpoint has. Trouble with sound, which does not end
// the game, goes to Options.Warn.
func (s *System) Step(dt float64) error {
	now := s.game.Scene()
	if now.World != s.world { // a server's patch has replaced it
		if err := s.Sound.SetWorld(now.World); err != nil {
			return err
		}
		s.Effects.Close()
		s.startEffects(now.World)
	}
	s.followObjects(now)
	s.playCues(now)
	return s.advance(now, dt*now.Pace)
}

func (s *System) advance(now *scene.Scene, dt float64) error {
	at, weather := now.Player.At, now.Weather
	frame := effects.FrameState{Player: at, Eye: s.eye.View.Eye, EyeCell: s.eye.EyeCell, Group: weather.Group, Sky: &weather.State, FogOverride: weather.Fogged}
	if err := s.Effects.Step(frame, dt); err != nil {
		return err
	}
	if s.mute {
		return s.failure
	}
	s.checkSpeaker()
	trouble := s.Sound.Step(sound.Listener{Position: at, Heading: s.eye.Heading(), Outdoors: now.Solids.SeesOutside(at.Cell)}, dt)
	if trouble != nil && s.Sound.Warn != nil {
		s.Sound.Warn(trouble)
	}
	return s.failure
}

// checkSpeaker says once that the device did not open, or has failed since.
func (s *System) checkSpeaker() {
	if s.speaker == nil || s.speakerFailed || s.Sound.Warn == nil {
		return
	}
	if err := s.speaker.Err(); err != nil {
		s.speakerFailed = true
		s.Sound.Warn(fmt.Errorf("%w; check it and start again, or play with --no-audio", err))
	}
}

// Run steps the game for a time with no hand on the controls. It waits for all that loads, so that the same seed gives
// the same scene.
func (s *System) Run(ctx context.Context, length time.Duration) error {
	const tick = (time.Second + 29) / 30
	for range 2 { // the first step asks for the sky's scripts
		if err := s.runStep(ctx, 0); err != nil {
			return err
		}
	}
	for ; length > 0; length -= tick {
		if err := s.runStep(ctx, min(length, tick)); err != nil {
			return err
		}
	}
	return nil
}

func (s *System) runStep(ctx context.Context, dt time.Duration) error {
	if err := s.game.Step(dt); err != nil {
		return err
	}
	now := s.game.Scene()
	s.eye.Follow(now, camera.Adjustment{}, dt.Seconds())
	if err := s.Effects.WaitLoaded(ctx, now.Player.At.Cell.Landblock()); err != nil {
		return err
	}
	if err := s.Step(dt.Seconds()); err != nil {
		return err
	}
	return ctx.Err()
}

// Close finishes the recording, if there is one.
func (s *System) Close() error {
	s.Effects.Close()
	err := s.Sound.Close()
	if s.speaker != nil {
		s.speaker.Close()
	}
	return err
}
