package client

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// Gestures returns the names of the emotes that have a motion.
func (w *World) Gestures() (names []string, err error) {
	emotes, err := w.inner.Tables.Emotes()
	if err != nil {
		return nil, err
	}
	for _, e := range emotes.Emotes {
		names = append(names, e.Key)
	}
	return names, nil
}

// Gesture plays an emote's motion, and shows those nearby its words. A pose, such as sitting, lasts until the player moves.
type Gesture struct {
	Name string `help:"one of gestures"`
}

func (a Gesture) start(c *Client, r *Request) error {
	emotes, err := c.world.inner.Tables.Emotes()
	if err != nil {
		return err
	}
	emote := emotes.Emote(a.Name)
	if emote == nil {
		return invalid("there is no emote called %q; /emotes lists them", a.Name)
	}
	if err := c.requireReady(); err != nil {
		return err
	}
	switch command := motion.Command(emote.Motion); {
	case command.IsAction():
		c.movement.perform(command)
	case command != 0:
		c.movement.holdPose(command)
	}
	if c.State() == Offline {
		c.show(chat.Note(chat.Emote, "You %s", emote.Mine))
	} else if emote.Others != "" {
		c.send(&wire.SoulEmote{Text: strings.ReplaceAll(emote.Others, "%p", cmp.Or(c.standing.possessive, "their"))})
	}
	r.complete()
	return nil
}

// parseSpeech takes an emote between asterisks out of the words, as in "*bow* Well met".
func (c *Client) parseSpeech(line string) Action {
	before, rest, _ := strings.Cut(line, "*")
	name, after, closed := strings.Cut(rest, "*")
	if !closed {
		return Speak{line}
	}
	emotes, _ := c.world.inner.Tables.Emotes() // a missing table has no emote
	if emotes.Emote(name) == nil {
		return Speak{line}
	}
	words := strings.TrimSpace(strings.TrimSpace(before) + " " + strings.TrimSpace(after))
	return speakWithGesture{Gesture{name}, words}
}

type speakWithGesture struct {
	gesture Gesture
	words   string
}

func (a speakWithGesture) start(c *Client, r *Request) error {
	switch {
	case a.words == "":
		return a.gesture.start(c, r)
	case !c.isReady(): // the dead can still speak
		return Speak{a.words}.start(c, r)
	}
	r.run(a.gesture, func() { r.run(Speak{a.words}, r.complete) })
	return nil
}

func listGestures(c *Client, _ string) (Action, error) {
	names, err := c.world.Gestures()
	return inform(fmt.Sprintf("Write one between asterisks, as *wave*: %s.", strings.Join(names, ", "))), err
}

// heldPose is an emote that lasts. A server hears of it once, in place of the forward key, and any later report ends it.
type heldPose struct {
	unreported motion.Command
	held       bool
}

func (m *movement) holdPose(command motion.Command) {
	if a := m.c.animator(); a != nil {
		a.Hold(command, 1)
	}
	m.pose, m.keysStale = heldPose{unreported: command}, true
	m.reportKeys(m.keys)
}

// addPose puts a new pose into a report, or ends the last one.
func (m *movement) addPose(state *wire.RawMotionState, now keys) {
	was := m.pose
	m.pose = heldPose{held: was.unreported != 0 && !now.moving()}
	if m.pose.held {
		state.Forward = wire.MotionCommand(was.unreported)
	} else if a := m.c.animator(); a != nil && was.held {
		a.Hold(0, 0)
	}
}

// holdRecordedPose is holdPose for a replay.
func (m *movement) holdRecordedPose(forward wire.MotionCommand) {
	const classEmote = 0x02000000
	a, was := m.c.animator(), m.pose
	m.pose.held = forward&classEmote != 0
	switch {
	case a == nil:
	case m.pose.held:
		a.Hold(motion.Command(forward), 1)
	case was.held:
		a.Hold(0, 0)
	}
}

func gesturesAPI() []Entry {
	return []Entry{
		action("gesture", "Plays an emote with its motion, as *bow* does in the chat.", Gesture{}, RateChat),
		query("gestures", "The names of the emotes that have a motion.", func(c *Client, _ struct{}) ([]string, error) {
			return c.world.Gestures()
		}).anyTime(),
	}
}
