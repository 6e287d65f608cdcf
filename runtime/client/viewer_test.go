package client_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
)

// viewer is a client that plays a recording, and its trace.
type viewer struct {
	*guest
	t        testing.TB
	traced   strings.Builder
	warnings []error
}

func watch(t testing.TB, w *client.World, file string) *viewer {
	t.Helper()
	c := must(w.NewClient(client.Options{Online: true}))
	t.Cleanup(func() { _ = c.Close() })
	v := &viewer{guest: newGuest(c), t: t}
	must(c.Replay(file, client.ReplayOptions{Trace: &v.traced, Warn: func(err error) { v.warnings = append(v.warnings, err) }}))
	return v
}

func (v *viewer) playback() client.Playback {
	p, _ := v.Playback()
	return p
}

func (v *viewer) step(dt time.Duration) {
	v.t.Helper()
	if err := v.Step(dt); err != nil {
		v.t.Fatal(err)
	}
}

func (v *viewer) seek(to time.Duration) {
	v.t.Helper()
	for seek := v.Do(client.Seek{To: to}); !seek.Done(); {
		v.step(0)
	}
}

// playOut calls each, unless it is nil, after every step.
func (v *viewer) playOut(dt time.Duration, each func()) *viewer {
	v.t.Helper()
	for !v.playback().Ended {
		v.step(dt)
		if each != nil {
			each()
		}
	}
	return v
}

func (v *viewer) trace() []string { return slices.Collect(strings.Lines(v.traced.String())) }

// census is what the server has said of each object.
func (p *guest) census() (lines []string) {
	for o := range p.Scene().Objects.All() {
		lines = append(lines, fmt.Sprint(o.ID, o.Weenie, o.Physics.Stamps, o.Physics.Parent, o.InWorld(), o.IsDead()))
	}
	return lines
}

// simulated is all that has been simulated, bit for bit.
func (p *guest) simulated() []string {
	s := p.Scene()
	lines := append(p.census(), fmt.Sprint(p.State(), s.Player.At.Cell, s.Player.At.Frame, s.Weather.Clock.Ticks, p.Selection(), p.Player().Vitals, p.Player().InPortalSpace))
	for o := range s.Objects.All() {
		lines = append(lines, fmt.Sprint(o.ID, o.Drawn().Cell, o.Drawn().Frame, o.Physics.State))
		if o.Figure() != nil {
			lines = append(lines, fmt.Sprint(o.Figure().Pose))
		}
	}
	return lines
}
