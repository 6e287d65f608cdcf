package client_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
)

// captured is a server that says what it once did, whatever it is told.
type captured struct {
	start    time.Time
	messages []capture.Message
}

func (c *captured) Step(now time.Duration) (due []link.Message, _ error) {
	for ; len(c.messages) > 0 && c.messages[0].Time.Sub(c.start) <= now; c.messages = c.messages[1:] {
		if m := c.messages[0]; m.Direction == wire.ToClient {
			due = append(due, link.Message{Data: m.Data})
			if m.Queue == wire.QueueDatabase {
				c.messages = c.messages[1:]
				break // so that the characters can be offered
			}
		}
	}
	return due, nil
}

func (*captured) Send(uint16, []byte) error                { return nil }
func (*captured) Flush()                                   {}
func (*captured) ServerTime(time.Duration) (float64, bool) { return 0, false }
func (*captured) Close() error                             { return nil }

// hearCapture makes a character and lets it hear all that ACE once sent to another.
func hearCapture(t *testing.T, file, name string, listen func(*guest)) *guest {
	t.Helper()
	dats := conformance.Dir(t, "ace")
	r, recorded := newRig(t, baked.Dats(t, dats)), must(capture.Open(filepath.Join(dats, file), capture.Options{}))
	server, p := &captured{recorded.Messages[0].Time, recorded.Messages}, newGuest(r.Offline(client.Options{Online: true}))
	p.ConnectThrough(server, client.Login{})
	listen(p)
	for len(server.messages) > 0 {
		if p.State() == client.Choosing && len(p.Characters()) == 0 {
			p.Do(client.CreateCharacter{Name: name})
		}
		r.Run(client.TickLength)
		if p.State() == client.Disconnected {
			t.Fatal(p.problem)
		}
	}
	return p
}

func TestOurRunRateIsACEs(t *testing.T) {
	var gaps []float64
	hearCapture(t, "player-a.pcap", "Wren Tallow", func(p *guest) {
		p.received = func(message wire.Message) {
			if m, ok := message.(*wire.UpdateMotion); ok && m.Object == p.Player().ID && m.Movement.State.Forward == 7 {
				gaps = append(gaps, exact.Abs(float64(m.Movement.State.ForwardSpeed)-p.Abilities().RunRate()))
			}
		}
	})
	if len(gaps) == 0 || slices.Max(gaps) > 1e-5 {
		t.Errorf("ACE's run rates differ from ours by %v", gaps)
	}
}

func TestWhatACESentToBram(t *testing.T) {
	p := hearCapture(t, "player-b.pcap", "Bram", func(*guest) {})
	var health []client.Level
	for _, v := range eventsOf[client.Vitals](p) {
		health = append(health, v.Health)
	}
	health = slices.Compact(health)
	// ACE brings the dead back with three quarters of their health, and sends that twice, the newer first.
	same(t, "health", health[:min(3, len(health))], []client.Level{{Current: 35, Max: 35}, {Max: 35}, {Current: 26, Max: 35}})
	if deaths := len(eventsOf[client.Died](p)); deaths != 1 {
		t.Errorf("Bram died %d times", deaths)
	}
	if arrivals := len(sentBy[*wire.LoginComplete](p)); p.State() != client.Choosing || arrivals != 2 || p.wasGarbled() {
		t.Errorf("the client is %s after %d arrivals, and has heard %q", p.State(), arrivals, p.lines)
	}
	// ACE gives a weapon only for a skill, and a blank template that is left blank has 5 health.
	tables := must(chargen.Load(p.Scene().World.Cache))
	first, blank := must(tables.Request(chargen.Choices{Name: "A"})), must(tables.Request(chargen.Choices{Name: "A", Template: 1}))
	if first.Template != 1 || first.Skills[44] < wire.TrainingTrained || blank.Endurance != 55 || blank.Strength != 55 {
		t.Errorf("the first template gives %+v, and the blank one %+v", first, blank)
	}
}
