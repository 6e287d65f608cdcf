package client

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
)

// Scene returns what this module's renderer and sound work from. It is only to be read, and is good until the next step.
// Its type is not part of the API for programs. Until it is first called, a client online moves distant objects less often.
func (c *Client) Scene() *scene.Scene {
	s := &c.scene
	c.isDrawn = true
	s.Weather, s.Objects, s.Player, s.Ground, s.Pace = c.weather.Weather, c.table, c.body.Pose, mgl32.Vec3{}, 1
	if controller := c.body.Controller(); controller != nil {
		s.Ground = scene.GroundOf(controller.Body())
	}
	if p := c.playback(); p != nil {
		s.Pace = p.pace()
	}
	return s
}

// clearCues forgets the sounds, effects and ticks of the last step.
func (c *Client) clearCues() {
	clear(c.scene.Cues)
	c.scene.Cues, c.scene.Ticks = c.scene.Cues[:0], c.scene.Ticks[:0]
	c.table.ClearHooks()
}

func (c *Client) addCue(o *entity.Object, m wire.Message) {
	c.scene.Cues = append(c.scene.Cues, scene.Cue{Object: o, Message: m})
}

func (c *Client) noteTick(body physics.Body) { c.scene.Ticks = append(c.scene.Ticks, body) }
