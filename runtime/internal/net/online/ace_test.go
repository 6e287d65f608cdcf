package online

import (
	"net/netip"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/capture"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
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
func hearCapture(t *testing.T, file, name string, listen func(*guest)) (*guest, *chargen.Tables) {
	t.Helper()
	dats := conformance.Dir(t, "ace")
	w, recorded := openWorld(t, baked.Dats(t, dats)), must(capture.Open(filepath.Join(dats, file), capture.Options{}))
	server, p, tables := &captured{recorded.Messages[0].Time, recorded.Messages}, new(guest), must(chargen.Load(w.Cache))
	p.Session = must(New(newGame(t, w), overheard{server, p}, netip.AddrPort{}))
	for listen(p); len(server.messages) > 0; {
		if p.State == Choosing && len(p.Characters) == 0 {
			_ = p.Create(tables, chargen.Choices{Name: name})
		}
		if err := p.Step(game.Input{}, tick); err != nil || p.State == Ended {
			t.Fatal(err, p.Problem)
		}
	}
	return p, tables
}

func TestOurRunRateIsACEs(t *testing.T) {
	var gaps []float64
	hearCapture(t, "player-a.pcap", "Wren Tallow", func(p *guest) {
		p.Listener.Message = func(message wire.Message) {
			if m, ok := message.(*wire.UpdateMotion); ok && p.InWorld() && m.Object == p.character && m.Movement.State.Forward == 7 {
				gaps = append(gaps, exact.Abs(float64(m.Movement.State.ForwardSpeed)-p.Sheet.Abilities.RunRate()))
			}
		}
	})
	if len(gaps) == 0 || slices.Max(gaps) > 1e-5 {
		t.Errorf("ACE's run rates differ from ours by %v", gaps)
	}
}

func TestWhatACESentToBram(t *testing.T) {
	var health []sheet.Level
	p, tables := hearCapture(t, "player-b.pcap", "Bram", func(p *guest) {
		p.Listener.Vitals = func(v sheet.Vitals) {
			if len(health) == 0 || health[len(health)-1] != v.Health {
				health = append(health, v.Health)
			}
		}
	})
	// ACE brings the dead back with three quarters of their health, and sends that twice, the newer first.
	if want := []sheet.Level{{Current: 35, Max: 35}, {Max: 35}, {Current: 26, Max: 35}}; len(health) < 3 || !slices.Equal(health[:3], want) {
		t.Errorf("the health went %v", health)
	}
	if completed := len(sentBy[*wire.LoginComplete](p)); p.State != Choosing || completed != 2 || p.Garbled > 0 {
		t.Errorf("the session is %s after %d arrivals and %d garbled messages", p.State, completed, p.Garbled)
	}

	// ACE gives a weapon only for a skill, and a blank template that is left blank has 5 health.
	first, blank := must(tables.Request(chargen.Choices{Name: "A"})), must(tables.Request(chargen.Choices{Name: "A", Template: 1}))
	if first.Template != 1 || first.Skills[44] < wire.TrainingTrained || blank.Endurance != 55 || blank.Strength != 55 {
		t.Errorf("the first template gives %+v, and the blank one %+v", first, blank)
	}
}
