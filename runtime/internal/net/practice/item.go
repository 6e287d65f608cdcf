package practice

import (
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

const (
	itemState = wire.StateGravity | wire.StateIgnoreCollisions | wire.StateEthereal
	// decayTime is how long a dropped item lies, which bounds their number.
	decayTime = 5 * time.Minute
)

// The capacities of a character's main pack, as in ACE.
const mainPackItems, mainPackPacks = 102, 7

// item is an object that can be carried. While it lies on the ground it is among the server's objects too.
type item struct {
	*object
	kind *itemKind
	in   *container // nil on the ground

	mana, armor, tinkered int32
	inscription, scribe   string
	pages                 []wire.BookPage
}

// container is a main pack, a pack, a chest, a corpse or what a character wields.
type container struct {
	id                     wire.ObjectID
	items, packs           []*item
	capacity, packCapacity int
	pack                   *item // that it is the inside of, or nil
}

func (c *container) list(it *item) *[]*item {
	if items.KindOf(&it.Weenie) != wire.ContainerNone {
		return &c.packs
	}
	return &c.items
}

func (c *container) hasRoom(it *item) bool {
	list := c.list(it)
	if list == &c.packs {
		return len(*list) < c.packCapacity
	}
	return len(*list) < c.capacity
}

// all returns the loose items, and then each pack followed by its items.
func (c *container) all() []*item {
	all := slices.Clone(c.items)
	for _, pack := range c.packs {
		all = append(all, pack)
		if pack.holds != nil {
			all = append(all, pack.holds.items...)
		}
	}
	return all
}

// root returns the outermost container.
func (c *container) root() *container {
	if c != nil && c.pack != nil && c.pack.in != nil {
		return c.pack.in
	}
	return c
}

func (c *container) insert(it *item, index int) {
	list := c.list(it)
	*list = slices.Insert(*list, min(max(index, 0), len(*list)), it)
	it.in, it.Weenie.Container, it.Physics.Position = c, c.id, space.Position{}
}

func (c *container) listing() (list []wire.ContainedItem) {
	for _, it := range slices.Concat(c.items, c.packs) {
		list = append(list, wire.ContainedItem{Item: it.Object, Kind: items.KindOf(&it.Weenie)})
	}
	return list
}

func findItem(among []*item, id wire.ObjectID) *item {
	if i := slices.IndexFunc(among, func(it *item) bool { return it.Object == id }); i >= 0 {
		return among[i]
	}
	return nil
}

// newItem makes an item that is nowhere yet.
func (s *Server) newItem(l lot) *item {
	k := s.kinds[l.name]
	v := s.itemVisuals[k.setup]
	v.icon = k.Icon
	it := &item{object: s.newObject(s.newID(), v, space.Position{}, itemState, k.WeenieDesc), kind: k, mana: k.mana / 2, armor: k.armor}
	it.item = it
	it.Weenie.Flags |= wire.DescriptionAttackable
	if k.ItemCapacity > 0 {
		it.holds = &container{id: it.Object, capacity: int(k.ItemCapacity), pack: it}
	}
	for _, text := range k.pages {
		it.pages = append(it.pages, wire.BookPage{Author: prewritten, AuthorName: Lamplighter, Text: text})
	}
	it.setStack(l.amount)
	return it
}

func (it *item) stack() int { return items.Stack(&it.Weenie) }

func (it *item) setStack(size int) {
	if w := &it.Weenie; w.MaxStackSize > 1 {
		w.StackSize, w.Value, w.Burden = uint16(size), it.kind.Value*uint32(size), it.kind.Burden*uint16(size)
	}
}

// withContents returns the item and all that it holds.
func (it *item) withContents() []*item {
	if it.holds == nil {
		return []*item{it}
	}
	return append([]*item{it}, it.holds.items...)
}

func burdenOf(list []*item) (burden int) {
	for _, it := range list {
		burden += int(it.Weenie.Burden)
	}
	return burden
}

func (it *item) isAttuned() bool {
	return slices.ContainsFunc(it.withContents(), func(it *item) bool { return it.kind.attuned })
}

// detach takes the item out of its container, or off the ground.
func (it *item) detach() {
	s := it.server
	if it.in != nil {
		list := it.in.list(it)
		*list = slices.DeleteFunc(*list, func(other *item) bool { return other == it })
		it.in, it.Weenie.Container = nil, 0
		return
	}
	if !slices.Contains(s.objects, it.object) {
		return
	}
	it.broadcast(it.pickupEvent())
	it.task = task{}
	s.objects = slices.DeleteFunc(s.objects, func(o *object) bool { return o == it.object })
	for _, p := range s.players {
		delete(p.known, it.object)
	}
}

func (it *item) pickupEvent() wire.Message {
	it.Physics.Stamps.Position++
	return &wire.PickupEvent{Object: it.Object, PositionStamp: it.Physics.Stamps.Position}
}

// lay puts the item on the ground.
func (it *item) lay(at space.Position) {
	it.Physics.Position, it.Physics.Placement = at, resting
	it.Physics.Stamps.Position++
	it.server.add(it.object)
	for _, p := range it.server.players {
		p.updateVisibility()
	}
}

func (it *item) drop(at space.Position) {
	it.lay(at)
	it.task = it.server.after(decayTime, func() { it.server.remove(it.object) })
}

// belongings is what a character has.
type belongings struct {
	pack, wielded container
}

func (b *belongings) all() []*item { return slices.Concat(b.wielded.items, b.pack.all()) }

func (b *belongings) burden() int { return burdenOf(b.all()) }

func (b *belongings) coins() (count int) {
	for _, it := range b.all() {
		if it.name() == Coins {
			count += it.stack()
		}
	}
	return count
}

// wieldedIn returns the item in any of some slots, or nil.
func (b *belongings) wieldedIn(slots wire.EquipSlots) *item {
	for _, it := range b.wielded.items {
		if it.Weenie.WieldedSlots&slots != 0 {
			return it
		}
	}
	return nil
}

// withRoom returns the first pack with room for an item, or nil.
func (b *belongings) withRoom(it *item) *container {
	if b.pack.hasRoom(it) {
		return &b.pack
	}
	for _, pack := range b.pack.packs {
		if pack.holds != nil && pack.holds.hasRoom(it) {
			return pack.holds
		}
	}
	return nil
}

// Holding is one of a character's items.
type Holding struct {
	ID, Container wire.ObjectID
	Name          string
	Stack         int
	Slots         wire.EquipSlots
}

// Holdings returns what a character in the world wields and then carries, in order, with its coins and its burden.
func (s *Server) Holdings(name string) (all []Holding, coins, burden int) {
	p := s.playerNamed(name)
	if p == nil {
		return nil, 0, 0
	}
	b := &p.character.belongings
	for _, it := range b.all() {
		all = append(all, Holding{it.Object, it.Weenie.Container, it.name(), it.stack(), it.Weenie.WieldedSlots})
	}
	return all, b.coins(), b.burden()
}

// Grant gives a character in the world an amount of a kind of item, and returns its id, or 0 if that cannot be done.
func (s *Server) Grant(name, kind string, amount int) wire.ObjectID {
	p := s.playerNamed(name)
	if p == nil || s.kinds[kind] == nil {
		return 0
	}
	it := s.newItem(lot{kind, amount})
	if !p.receiveItem(it) {
		return 0
	}
	return it.Object
}
