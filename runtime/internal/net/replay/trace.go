package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/sheet"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Tracer writes a line for each Change.
type Tracer struct {
	Out    io.Writer
	JSON   bool
	Object string // the id or the name of the only object to trace; "" for all

	Cue *Cue // that is being played; nil for what the passing of time does
	Now time.Duration

	hasWritten bool
}

// Trace takes a finding of a table's audit.
func (t *Tracer) Trace(f entity.Finding) {
	var changed []Field
	switch {
	case f.Before != nil:
		changed = differences(valuesOf(f.Before), valuesOf(f.After))
		if changed == nil {
			f.Outcome = entity.Unchanged
		}
	case f.After != nil:
		changed = differences(nil, valuesOf(f.After))
	case f.Outcome == entity.Played:
		changed = differences(nil, valuesPlayed(f.Message))
	}
	t.write(t.changeOf(f, changed))
}

func (t *Tracer) changeOf(f entity.Finding, changed []Field) Change {
	c := Change{Object: f.Object, Name: chat.Plain(f.Name), Outcome: f.Outcome, Fields: changed}
	at := t.Now
	if t.Cue != nil {
		at, c.Frame = t.Cue.At, t.Cue.Frame+1
	}
	if t.Cue != nil && t.Cue.Message != nil {
		c.Frame = t.Cue.Message.Frame + 1
		if f.Message == nil {
			f.Message = decode(t.Cue.Message)
		}
	}
	if f.Message != nil {
		c.Message = wire.KindOf(f.Message).String()
	}
	c.Time = float64(at/time.Millisecond) / 1000
	return c
}

// write ignores a failure, since a log that nobody reads is no reason to stop the game.
func (t *Tracer) write(c Change) {
	id, errID := space.ParseID(t.Object)
	isWanted := t.Object == "" || strings.EqualFold(t.Object, c.Name) || errID == nil && id == space.ID(c.Object)
	t.hasWritten = t.hasWritten || isWanted
	switch {
	case !isWanted:
	case t.JSON:
		encoder := json.NewEncoder(t.Out)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(c)
	default:
		_, _ = fmt.Fprintln(t.Out, c)
	}
}

// CheckFound returns an error if the object to trace has had no line.
func (t *Tracer) CheckFound() error {
	if t.Object == "" || t.hasWritten {
		return nil
	}
	return fmt.Errorf("no object %q changes in what was played; give a whole name or an id, as a trace of all objects shows them", t.Object)
}

// Gauges is what the client, and not its table, knows of objects.
type Gauges struct {
	Vitals       sheet.Vitals
	Mode         wire.CombatMode
	TargetHealth float32
}

func (g Gauges) ofPlayer() []value {
	v := g.Vitals
	return []value{
		{"health", v.Health.Current}, {"max_health", v.Health.Max}, {"stamina", v.Stamina.Current}, {"max_stamina", v.Stamina.Max},
		{"mana", v.Mana.Current}, {"max_mana", v.Mana.Max}, {"combat_mode", g.Mode},
	}
}

// TraceGauges writes what a message did to the player and to what is selected, either of which may be nil.
func (t *Tracer) TraceGauges(m wire.Message, player, target *entity.Object, before, after Gauges) {
	if after == before {
		return
	}
	trace := func(o *entity.Object, changed []Field) {
		if o != nil && changed != nil {
			t.write(t.changeOf(entity.Finding{Outcome: entity.WasUpdated, Object: o.ID, Name: o.Name(), Message: m}, changed))
		}
	}
	trace(player, differences(before.ofPlayer(), after.ofPlayer()))
	trace(target, differences([]value{{"health_share", before.TargetHealth}}, []value{{"health_share", after.TargetHealth}}))
}

// value is a field under the name that a trace gives it.
type value struct {
	name string
	is   any
}

// differences compares two lists of the same names. With nothing before, it returns all that is not zero.
func differences(before, after []value) (changed []Field) {
	for i, v := range after {
		if before == nil {
			if !reflect.ValueOf(v.is).IsZero() {
				changed = append(changed, Field{Name: v.name, New: fields.AppendJSON(nil, v.is)})
			}
		} else if !reflect.DeepEqual(before[i].is, v.is) {
			// NaN differs from itself, and an empty list from none.
			if f := (Field{v.name, fields.AppendJSON(nil, before[i].is), fields.AppendJSON(nil, v.is)}); !bytes.Equal(f.Old, f.New) {
				changed = append(changed, f)
			}
		}
	}
	return changed
}

// valuesOf lists what the client makes use of. Sets of flags are written as ids are, in hexadecimal.
func valuesOf(f *entity.Facts) []value {
	w, p, m := &f.Weenie, &f.Physics, f.Physics.Movement
	if m == nil {
		m = new(wire.Movement)
	}
	s := &m.State
	return []value{
		{"name", w.Name}, {"class", w.Class}, {"type", space.ID(w.Type)}, {"flags", space.ID(w.Flags)}, {"icon", w.Icon},
		{"container", w.Container}, {"wielder", w.Wielder}, {"wielded_slots", space.ID(w.WieldedSlots)},
		{"stack_size", w.StackSize}, {"value", w.Value}, {"burden", w.Burden}, {"radar_color", w.RadarColor}, {"radar_behavior", w.RadarBehavior},
		{"setup", p.Setup}, {"motion_table", p.MotionTable}, {"sound_table", p.SoundTable}, {"script_table", p.ScriptTable},
		{"scale", p.Scale}, {"translucency", p.Translucency}, {"state", space.ID(p.State)},
		{"palette", f.Model.Palette}, {"subpalettes", f.Model.Subpalettes}, {"textures", f.Model.Textures}, {"parts", f.Model.Parts},
		{"parent", p.Parent}, {"parent_location", p.ParentLocation}, {"placement", p.Placement},
		{"in_world", f.InWorld}, {"cell", p.Position.Cell}, {"origin", p.Position.Origin}, {"orientation", p.Position.Orientation},
		{"velocity", p.Velocity}, {"omega", p.Omega},
		{"movement", m.Type}, {"stance", cmp.Or(s.Stance, m.Stance)}, {"forward", s.Forward}, {"forward_speed", s.ForwardSpeed},
		{"sidestep", s.Sidestep}, {"sidestep_speed", s.SidestepSpeed}, {"turn", s.Turn}, {"turn_speed", s.TurnSpeed}, {"actions", s.Actions},
		{"target", m.Target}, {"goal_cell", m.Cell}, {"goal", m.Origin}, {"goal_heading", m.Parameters.Heading},
		{"instance_stamp", p.Stamps.Instance}, {"teleport_stamp", p.Stamps.Teleport}, {"force_position_stamp", p.Stamps.ForcePosition},
	}
}

func valuesPlayed(message wire.Message) []value {
	switch m := message.(type) {
	case *wire.Sound:
		return []value{{"sound", m.Type}, {"volume", m.Volume}}
	case *wire.PlayEffect:
		return []value{{"effect", m.Type}, {"intensity", m.Intensity}}
	case *wire.PlayScriptID:
		return []value{{"script", m.Script}}
	}
	return nil
}
