package replay

import (
	"slices"
	"sort"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

const (
	// checkpointWork is the work between two checkpoints, in ticks of one object. A tick itself costs tickWork.
	checkpointWork, tickWork = 300_000, 10
	// settleTicks is how long before its goal a seek starts, so that bodies and poses have caught up with the messages.
	settleTicks = 2 * int64(time.Second/Tick)
	// Of a run of messages that replace one another, one in so many is kept, since their stamps wrap around.
	keepEvery = 100
)

// Checkpoint is a moment from which a replay can go on without simulating all that came before.
type Checkpoint struct {
	Ticks   int64
	Next    int // the first cue after it
	Clock   float64
	Player  space.Position
	Objects []entity.Sighting
	Places  items.Places // their order depends on items that are gone by then

	general, ofObjects []int
}

// Cues returns those that bring a new client to the checkpoint's state, in order.
func (c *Checkpoint) Cues() []int {
	return slices.Sorted(slices.Values(slices.Concat(c.general, c.ofObjects)))
}

// Checkpoints follows the first pass through a recording, and keeps track of which messages still matter.
type Checkpoints struct {
	all       []Checkpoint
	work      int
	general   history // of the latest connection
	ofObjects map[wire.ObjectID]*history
}

// history is the cues about one object, or about none.
type history struct {
	kept   []int // only ever appended to, so that checkpoints can share it
	latest map[topic]run
}

// topic is what a message says all there is to say about, so that it replaces the last one.
type topic struct {
	kind   wire.Kind
	detail uint32
}

type run struct{ cue, length int }

// Note takes the next cue, with its message or nil.
func (c *Checkpoints) Note(index int, cue *Cue, m wire.Message) {
	if cue.Kind == Connects {
		c.general, c.ofObjects = history{kept: []int{index}}, map[wire.ObjectID]*history{}
	}
	if m == nil || isPassing(m) {
		return
	}
	id := entity.SubjectOf(m)
	if id == 0 || cue.Direction == wire.ToServer {
		c.general.note(index, m)
		return
	}
	if c.ofObjects[id] == nil {
		c.ofObjects[id] = new(history)
	}
	c.ofObjects[id].note(index, m)
}

func (h *history) note(cue int, m wire.Message) {
	t, replaces := topicOf(m)
	if !replaces {
		h.kept = append(h.kept, cue)
		return
	}
	if h.latest == nil {
		h.latest = map[topic]run{}
	}
	last := h.latest[t]
	if last.length == keepEvery {
		h.kept, last.length = append(h.kept, last.cue), 0
	}
	h.latest[t] = run{cue, last.length + 1}
}

func (h *history) appendLatest(cues []int) []int {
	for _, r := range h.latest {
		cues = append(cues, r.cue)
	}
	return cues
}

// isPassing reports whether a message leaves no state behind.
func isPassing(m wire.Message) bool {
	switch m.(type) {
	case *wire.IdentifyObject, *wire.IdentifyObjectResponse, *wire.QueryItemMana, *wire.SalvageOperationsResult,
		*wire.Sound, *wire.PlayEffect, *wire.PlayScriptID, *wire.AutonomousPosition, *wire.Jump,
		*wire.HearSpeech, *wire.HearRangedSpeech, *wire.HearEmote, *wire.HearSoulEmote, *wire.ServerMessage, *wire.Talk,
		*wire.ChannelBroadcast, *wire.TalkChannel, *wire.TurbineChat, *wire.PingRequest, *wire.PingResponse,
		*wire.AttackerNotification, *wire.DefenderNotification, *wire.EvasionAttackerNotification, *wire.EvasionDefenderNotification:
		return true
	}
	return false
}

func topicOf(message wire.Message) (topic, bool) {
	t := topic{kind: wire.KindOf(message)}
	switch m := message.(type) {
	case *wire.UpdateVitalLevel:
		t.detail = uint32(m.Vital)
	case *wire.FellowshipUpdateFellow:
		t.detail = uint32(m.ID)
		return t, m.Change == wire.FellowVitals
	case *wire.UpdateSkill:
		t.detail = uint32(m.Skill)
	case *wire.UpdateInt64:
		t.detail = uint32(m.Property)
		return t, !m.Public
	case *wire.TargetedMissileAttack, *wire.UpdatePosition, *wire.UpdateMotion, *wire.VectorUpdate, *wire.SetState, *wire.ObjDescEvent, *wire.MoveToState,
		*wire.UpdateHealth, *wire.QueryHealth, *wire.TargetedMeleeAttack, *wire.CombatCommenceAttack, *wire.AttackDone:
	default:
		return t, false
	}
	return t, true
}

// AddWork counts a tick with so many objects, and reports whether a checkpoint is due.
func (c *Checkpoints) AddWork(objects int) bool {
	c.work += tickWork + objects
	return c.work >= checkpointWork
}

// Add keeps a checkpoint of the moment after the latest cue, and forgets the objects that are gone by then.
func (c *Checkpoints) Add(point Checkpoint) {
	point.general = slices.Clip(c.general.kept)
	point.ofObjects = c.general.appendLatest(nil)
	living := make(map[wire.ObjectID]*history, len(point.Objects))
	for _, o := range point.Objects {
		if h := c.ofObjects[o.ID]; h != nil {
			living[o.ID] = h
			point.ofObjects = h.appendLatest(append(point.ofObjects, h.kept...))
		}
	}
	c.all, c.ofObjects, c.work = append(c.all, point), living, 0
}

// Before returns the checkpoint from which to seek to a tick, or nil.
func (c *Checkpoints) Before(ticks int64) *Checkpoint {
	after := sort.Search(len(c.all), func(i int) bool { return c.all[i].Ticks > ticks-settleTicks })
	if after == 0 {
		return nil
	}
	return &c.all[after-1]
}
