package view

import (
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/sim/scene"
)

// TraceSystems lists what Options.Trace can name.
func TraceSystems() []string { return []string{"sky", "motion", "slope", "physics", "camera"} }

func systemName(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func unknownSystems(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(TraceSystems(), systemName(name)) })
}

// tracer logs the state of some systems for each tick of physics.
type tracer struct {
	systems []string
	out     io.Writer
	asJSON  bool
}

func newTracer(o Options) tracer {
	t := tracer{out: o.out(), asJSON: o.JSON}
	for _, name := range o.Trace {
		t.systems = append(t.systems, systemName(name))
	}
	return t
}

// write follows a step. The eye may be nil unless the camera is traced.
func (t tracer) write(game *scene.Scene, eye *viewpoint.Viewpoint) {
	for _, body := range game.Ticks {
		for _, system := range t.systems {
			state := stateOf(system, body, game, eye)
			line := fields.AppendJSON(nil, state)
			if !t.asJSON {
				line = traceText(line[:0], reflect.ValueOf(state))
			}
			_, _ = t.out.Write(append(line, '\n')) // a log that nobody reads is no reason to stop the game
		}
	}
}

// The lines of a trace. The first field of each names its system.
type (
	skyTrace struct {
		Trace                     string
		Year, Day                 int
		Time                      float32
		Group                     string
		Sun                       mgl32.Vec3
		Ambient, FogStart, FogEnd float32
	}
	motionTrace struct {
		Trace           string
		Stance, Command space.ID // 0 without a motion table
		Speed           float64
		Busy            bool
	}
	slopeTrace struct {
		Trace    string
		Normal   mgl32.Vec3
		Degrees  float32
		Walkable bool
	}
	cameraTrace struct {
		Trace             string
		Kind              camera.Kind
		Eye               mgl32.Vec3
		Heading, Distance float32
	}
	physicsTrace struct {
		Trace               string
		Cell                space.CellID
		Pos                 mgl32.Vec3
		Heading             float32
		Grounded, Colliding bool
		Vel                 mgl32.Vec3
	}
)

func stateOf(system string, body physics.Body, game *scene.Scene, eye *viewpoint.Viewpoint) any {
	grounded := body.GroundState == physics.Grounded
	switch system {
	case "sky":
		w := game.Weather
		year, day, time := w.Clock.Date()
		return skyTrace{system, year, day, time, w.Group.Name, w.State.Sun, w.State.Ambient, w.State.FogStart, w.State.FogEnd}
	case "motion":
		self := game.Objects.Player()
		if self == nil || self.Animator() == nil {
			return motionTrace{Trace: system}
		}
		a := self.Animator()
		command, speed := a.State()
		return motionTrace{system, space.ID(a.Stance()), space.ID(command), speed, a.Busy()}
	case "slope":
		normal := scene.GroundOf(body)
		return slopeTrace{system, normal, mgl32.RadToDeg(float32(math.Atan2(float64(normal.Vec2().Len()), float64(normal[2])))), grounded}
	case "camera":
		return cameraTrace{system, eye.Kind(), eye.View.Eye, float32(eye.Heading()), eye.View.Eye.Sub(camera.Pivot(eye.Player().Origin)).Len()}
	}
	return physicsTrace{system, body.Cell, body.Origin, float32(body.Heading()), grounded, body.Collided, body.Velocity}
}

// traceText writes the system's name and then each field as name=value.
func traceText(line []byte, state reflect.Value) []byte {
	for field, value := range state.Fields() {
		if len(line) == 0 {
			line = fmt.Appendf(line, "%-7s", value)
		} else {
			line = fields.AppendJSON(fmt.Appendf(line, " %s=", strings.ToLower(field.Name)), value.Interface())
		}
	}
	return line
}
