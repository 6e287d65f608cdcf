package motion

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// The bits of a Motion's Bitfield.
const (
	clearsModifiers = 1
	onlyFromDefault = 2
)

// motionData is a cycle, a link or a modifier, with its animations loaded.
type motionData struct {
	clips           []clip
	bits            uint8
	velocity, omega mgl32.Vec3
}

type linkKey struct {
	from uint32
	to   Command
}

// Table is a motion table with its animations. It never changes, so any number of animators can share it.
type Table struct {
	defaultStance     Command
	defaults          map[Command]Command
	cycles, modifiers map[uint32]*motionData
	links             map[linkKey]*motionData
	commands          map[uint16]Command // by the number that a server sends
}

// LoadTable reads a motion table and its animations. It returns nil if the cache lacks the table.
func LoadTable(c *cache.Cache, id space.ID) (*Table, error) {
	return LoadTableWith(c, id, func(id space.ID) (*Animation, error) { return LoadAnimation(c, id) })
}

// LoadTableWith is LoadTable for a caller that shares animations between tables.
func LoadTableWith(c *cache.Cache, id space.ID, load func(space.ID) (*Animation, error)) (*Table, error) {
	baked, err := cache.Lookup[cache.MotionTable](c, id)
	if baked == nil {
		return nil, err
	}
	loaded := map[space.ID]*Animation{}
	table := newTable(baked, func(id space.ID) *Animation {
		if _, known := loaded[id]; !known && err == nil {
			loaded[id], err = load(id)
		}
		return loaded[id]
	})
	if err != nil {
		return nil, err
	}
	return table, nil
}

// newTable leaves out the clips for which find has no animation.
func newTable(baked *cache.MotionTable, find func(space.ID) *Animation) *Table {
	t := &Table{
		defaultStance: Command(baked.DefaultStyle), defaults: map[Command]Command{},
		cycles: map[uint32]*motionData{}, modifiers: map[uint32]*motionData{}, links: map[linkKey]*motionData{},
	}
	resolve := func(m cache.Motion) *motionData {
		data := &motionData{bits: m.Bitfield}
		if exact.Finite(m.Velocity[:]...) && exact.Finite(m.Omega[:]...) {
			data.velocity, data.omega = m.Velocity, m.Omega
		}
		for _, c := range m.Anims {
			if animation := find(c.AnimID); animation != nil {
				data.clips = append(data.clips, newClip(animation, c))
			}
		}
		return data
	}
	for _, p := range baked.StyleDefaults {
		t.defaults[Command(p.Key)] = Command(p.Value)
	}
	for _, p := range baked.Cycles {
		t.cycles[p.Key] = resolve(p.Value)
	}
	for _, p := range baked.Modifiers {
		t.modifiers[p.Key] = resolve(p.Value)
	}
	for _, from := range baked.Links {
		for _, to := range from.Value {
			t.links[linkKey{from.Key, Command(to.Key)}] = resolve(to.Value)
		}
	}
	t.commands = commandsByNumber(baked)
	return t
}

func (t *Table) cycle(stance, state Command) *motionData {
	if own := t.cycles[key(stance, state)]; own != nil {
		return own
	}
	return t.cycles[key(t.defaultStance, state)]
}

func (t *Table) modifier(stance, command Command) *motionData {
	return cmp.Or(t.modifiers[key(stance, command)], t.modifiers[key(0, command)])
}

// request is a command at a speed.
type request struct {
	command Command
	speed   float64
}

func (req request) backwards() bool { return req.speed < 0 }

// transition is a link and the speed at which to play it. The zero value plays nothing.
type transition struct {
	link  *motionData
	speed float64
}

// transition finds the link from one command to another. A table has no links for negative speeds, so for those the
// link that leads the other way is played in reverse.
func (t *Table) transition(stance Command, from, to request) transition {
	outer := key(stance, from.command)
	if !from.backwards() && !to.backwards() {
		return transition{cmp.Or(t.links[linkKey{outer, to.command}], t.links[linkKey{key(stance, 0), to.command}]), to.speed}
	}
	link := cmp.Or(t.links[linkKey{key(stance, to.command), from.command}], t.links[linkKey{outer, t.defaults[stance]}])
	return transition{link, -exact.Abs(to.speed)}
}
