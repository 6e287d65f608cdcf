package client

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/magic"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// The outcomes of a cast that has failed. A missile attack can end OutOfRange too.
const (
	Fizzled      Outcome = "fizzled"
	Resisted     Outcome = "resisted"
	OutOfRange   Outcome = "out_of_range"
	NoMana       Outcome = "no_mana"
	NoComponents Outcome = "no_components"
)

// Casting is a cast that the server has been asked for, and the event for its start.
type Casting struct {
	Spell  wire.SpellID
	Name   string
	Target wire.ObjectID `help:"none for a spell that takes none"`
	Item   wire.ObjectID `help:"the wand whose own spell it is, or none"`
}

// EventName implements Event.
func (Casting) EventName() string { return "casting" }

// CastEnded tells how a cast ended, in a replay too.
type CastEnded struct {
	Casting
	Outcome Outcome `help:"done, fizzled, resisted, out_of_range, no_mana, no_components, refused or timed_out"`
	Err     error   `api:"error" help:"why it failed"`
}

// EventName implements Event.
func (CastEnded) EventName() string { return "cast_ended" }

func (e CastEnded) text() string { return fmt.Sprintf("%s: %s", e.Name, e.Outcome) }

// Casting returns the cast that the server has not finished, or false.
func (c *Client) Casting() (Casting, bool) {
	if cast := c.casting.current; cast != nil {
		return cast.Casting, true
	}
	return Casting{}, false
}

// casting follows a cast through the server's messages. ACE ends nearly all alike, with a UseDone that has no error, so
// what came before that decides.
type casting struct {
	base
	current *serverCast // or nil
	// recoilUntil is set when ACE has refused a cast after its gestures. It then stays busy until a second UseDone.
	recoilUntil time.Duration
}

type serverCast struct {
	CastEnded // its Outcome is "" while nothing has gone wrong
	sentAt    time.Duration
	gestured  bool          // or has spoken the spell's words
	done      *wire.UseDone // once that has come
	doneAt    time.Duration
	ended     bool
}

func (f *casting) reset() { *f = casting{base: f.base} }

func (f *casting) isBusy() bool { return f.current != nil || f.c.gameTime < f.recoilUntil }

func (f *casting) sent(message wire.Message) {
	var asked Casting
	switch m := message.(type) {
	case *wire.CastTargetedSpell:
		asked = Casting{Spell: m.Spell.Spell, Target: m.Target}
	case *wire.CastUntargetedSpell:
		asked = Casting{Spell: m.Spell.Spell}
	case *wire.UseWithTarget:
		if w := f.c.description(m.Object); w != nil && w.Type&wire.ItemCaster != 0 {
			asked = Casting{Spell: w.Spell, Target: m.Target, Item: m.Object}
		}
	}
	if asked.Spell != 0 && f.current != nil && f.current.done != nil { // a recording need not wait for the gestures
		f.finish(f.current.done)
	}
	if asked.Spell == 0 || f.current != nil { // the server refuses a second one
		return
	}
	asked.Name = f.c.spellName(asked.Spell)
	f.current = &serverCast{CastEnded: CastEnded{Casting: asked}, sentAt: f.c.gameTime}
	f.c.emit(asked)
}

func (f *casting) received(message wire.Message) {
	done, isDone := message.(*wire.UseDone)
	if isDone {
		f.recoilUntil = 0
	}
	cast := f.current
	switch {
	case cast == nil:
	case !isDone:
		cast.hear(message, f.c.connection.character)
	case cast.done == nil && f.c.using.endsAll(message):
		cast.done, cast.doneAt = done, f.c.gameTime
	}
	f.finishIfKnown()
}

// finishIfKnown waits a little for the gestures of a cast that has shown no other sign. They come in another queue than
// its UseDone, which passes them when a packet is lost.
func (f *casting) finishIfKnown() {
	const gestureDelay = 3 * time.Second
	cast := f.current
	if cast == nil || cast.done == nil {
		return
	}
	if cast.gestured || cast.Outcome != "" || cast.done.Code != wire.CodeNone || f.c.gameTime-cast.doneAt > gestureDelay {
		f.finish(cast.done)
	}
}

func (cast *serverCast) hear(message wire.Message, player wire.ObjectID) {
	switch m := message.(type) {
	case *wire.UpdateMotion:
		if m.Object != player || m.Autonomous || m.Movement.Type != wire.MovementInterpreted {
			return
		}
		forward := m.Movement.State.Forward
		isGesture := forward != 0 && forward != wire.MotionCommand(motion.Ready).Short()
		cast.gestured = cast.gestured || isGesture || cast.done == nil // after the end, a change of stance is no sign
		if cast.Outcome == Resisted && isGesture {
			cast.Outcome, cast.Err = "", nil // this spell has yet to leave, so that was an earlier one's projectile
		}
	case *wire.HearSpeech:
		cast.gestured = cast.gestured || m.Sender == player && m.Type == wire.ChatSpellcasting
	case *wire.ServerMessage: // these two have no code
		words := chat.OneLine(m.Text)
		if m.Type == wire.ChatMagic && cast.gestured && strings.HasSuffix(words, " resists your spell") {
			cast.fail(Resisted, serverRefusal(words))
		}
		if m.Type == wire.ChatMagic && (strings.HasPrefix(words, "You fail to affect ") || strings.HasPrefix(words, "Your movement disrupted")) {
			cast.fail(Refused, serverRefusal(words))
		}
	case *wire.WeenieError:
		cast.fail(outcomeOf(m.Code), refusalIn(m))
	default:
		cast.fail(Refused, refusalIn(m))
	}
}

// fail keeps the first reason, unless a later one says more. It does nothing without a reason.
func (cast *serverCast) fail(outcome Outcome, why error) {
	if why != nil && (cast.Outcome == "" || cast.Outcome == Refused && outcome != Refused) {
		cast.Outcome, cast.Err = outcome, why
	}
}

func outcomeOf(code wire.ErrorCode) Outcome {
	switch code {
	case magic.CodeFizzled:
		return Fizzled
	case magic.CodeOutOfRange:
		return OutOfRange
	case magic.CodeNoMana:
		return NoMana
	case magic.CodeNoComponents:
		return NoComponents
	default:
		return Refused
	}
}

func (f *casting) finish(done *wire.UseDone) {
	const recoil = 2 * time.Second
	cast := f.current
	cast.fail(outcomeOf(done.Code), refusalIn(done))
	if cast.gestured && done.Code != wire.CodeNone && done.Code != magic.CodeFizzled {
		f.recoilUntil = f.c.gameTime + recoil
	}
	switch {
	case cast.Outcome == NoComponents:
		f.nameLacking()
	case cast.Outcome != "":
	case !cast.gestured:
		cast.Outcome, cast.Err = Refused, errors.New("the server did not cast the spell; enter magic mode and try again")
	default:
		cast.Outcome = Completed
	}
	f.end()
}

// nameLacking adds what the server does not say.
func (f *casting) nameLacking() {
	spell, err := f.c.findSpell(f.current.Spell)
	if err != nil {
		return
	}
	if names := lacking(f.c.componentsFor(spell)); len(names) > 0 {
		f.current.Err = fmt.Errorf("%s needs %s", f.current.Name, strings.Join(names, ", "))
	}
}

func (f *casting) end() {
	f.current.ended = true
	f.c.emit(f.current.CastEnded)
	f.current = nil
}

// expire gives up on a cast that the server has not answered.
func (f *casting) expire() {
	f.finishIfKnown()
	if cast := f.current; cast != nil && f.c.gameTime-cast.sentAt > useTime {
		cast.Outcome, cast.Err = TimedOut, errNoAnswer
		f.end()
	}
}

func castingAPI() []Entry {
	return []Entry{
		event("The server has been asked for a cast.", func(e Casting) string { return e.Name }),
		event("A cast has ended.", CastEnded.text),
		action("cast", "Casts a spell of the spellbook, after wielding a caster and entering magic mode if need be.", Cast{}, RateRequest),
		action("cast_from_item", "Casts a wand's own spell, with the wand's mana.", CastFromItem{}, RateRequest),
		getter("casting", "The cast that the server has not finished, or nothing.", func(c *Client) *Casting { return orNil(c.Casting()) }),
	}
}
