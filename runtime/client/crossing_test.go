package client_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
)

// When a packet is lost, the end of a cast can come before its gestures, which are in another queue.
func TestACastWhoseGesturesComeLateHasSucceeded(t *testing.T) {
	r := demoRig(t)
	ilse := r.joinAsMage(wire.SkillCreatureEnchantment)
	self := ilse.Player().ID
	words := &wire.HearSpeech{Text: "Oren", SenderName: "Ilse", Sender: self, Type: wire.ChatSpellcasting}
	gesture := &wire.UpdateMotion{Object: self, Movement: wire.Movement{Type: wire.MovementInterpreted}}
	stance := *gesture
	gesture.Movement.State.Forward = 45
	for _, c := range []struct {
		before, after []wire.Message
		want          client.Outcome
	}{
		{before: []wire.Message{words}, want: client.Completed},
		{after: []wire.Message{gesture}, want: client.Completed},
		{after: []wire.Message{&stance}, want: client.Refused},
	} {
		r.succeed(ilse, client.SetMode{Mode: client.ModeMagic})
		r.Run(5 * time.Second)
		r.Down = true
		cast := ilse.Do(client.Cast{Spell: demoids.SpellStrengthSelf})
		r.Run(time.Second)
		ilse.Receive(append(c.before, new(wire.UseDone))...)
		r.Run(time.Second)
		ilse.Receive(c.after...)
		r.finish(cast, c.want, "")
		r.Down = false
	}
}

func TestOtherNewsIsNoRefusal(t *testing.T) {
	r := demoRig(t)
	wren, bram, ilse := r.join("Wren"), r.join("Bram"), r.join("Ilse")
	r.succeed(wren, client.CreateFellowship{Name: "Pair"})
	r.succeed(bram, client.SetOption{Option: wire.OptionIgnoreFellowship})
	r.Run(time.Second)
	for _, action := range []client.Action{
		client.Recruit{Player: bram.Player().ID}, client.Swear{Patron: ilse.Player().ID}, client.Recall{To: client.ToLifestone},
	} {
		request := wren.Do(action)
		wren.Receive(&wire.ServerMessage{Text: "You heal yourself for 10 Health points.", Type: wire.ChatBroadcast})
		r.Run(time.Second / 2)
		if request.Outcome() == client.Refused {
			t.Errorf("%T is refused: %v", action, request.Err())
		}
	}
}

func TestAnArrowThatHasStruckIsNotCreatedAgain(t *testing.T) {
	r := demoRig(t)
	wren := r.join("Wren")
	arrow := &wire.ObjectCreate{Object: 0x8000F000, Physics: wren.find(practice.Wolf).Physics, Weenie: wire.WeenieDesc{Name: "Spent"}}
	for _, c := range []struct {
		state wire.PhysicsState
		known bool
	}{{wire.StateGravity, false}, {wire.StateGravity | wire.StateMissile, true}} {
		arrow.Physics.Placement, arrow.Physics.State = 52, c.state
		wren.Receive(arrow)
		equal(t, fmt.Sprintf("whether an arrow in state %v is known", c.state), wren.find("Spent") != nil, c.known)
	}
}
