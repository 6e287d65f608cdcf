// Package items holds the rules of items: where they are, which can be worn together, what using one means, and what
// vendors pay and charge.
package items

import (
	"maps"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
)

// maxDepth is more than containers ever nest, and ends the search in a cycle.
const maxDepth = 4

// Place is where an item is: in a container, or wielded.
type Place struct {
	Container wire.ObjectID
	Slots     wire.EquipSlots
	Kind      wire.ContainerKind
}

// list names one of a container's two lists.
type list struct {
	container wire.ObjectID
	packs     bool
}

func (p Place) list() list { return list{p.Container, p.Kind != wire.ContainerNone} }

// Places follows where the player's items are, and those of the open container. It keeps only ids, since a server
// often places an item before it describes it. The zero value is empty.
type Places struct {
	Player wire.ObjectID
	Open   wire.ObjectID // the chest or corpse, or 0

	places map[wire.ObjectID]Place
	lists  map[list][]wire.ObjectID // what is wielded is in the list of container 0
	early  wire.ObjectID            // a pack whose contents came before its own place
}

// Clone returns a copy that shares nothing.
func (p *Places) Clone() Places {
	clone := *p
	clone.places, clone.lists = maps.Clone(p.places), maps.Clone(p.lists)
	for key, ids := range clone.lists {
		clone.lists[key] = slices.Clone(ids)
	}
	return clone
}

// Of returns an item's place, or false.
func (p *Places) Of(id wire.ObjectID) (Place, bool) {
	place, found := p.places[id]
	return place, found
}

// Items returns a container's loose items, in order. Like the next two lists, it is only to be read.
func (p *Places) Items(container wire.ObjectID) []wire.ObjectID {
	if container == 0 {
		return nil
	}
	return p.lists[list{container, false}]
}

// Packs returns what takes a container's pack slots, in order.
func (p *Places) Packs(container wire.ObjectID) []wire.ObjectID {
	return p.lists[list{container, true}]
}

// Wielded returns what the player wears and holds.
func (p *Places) Wielded() []wire.ObjectID { return p.lists[list{}] }

// Within returns all that a container holds: its loose items, and then each pack followed by its items.
func (p *Places) Within(container wire.ObjectID) []wire.ObjectID {
	all := slices.Clone(p.Items(container))
	for _, pack := range p.Packs(container) {
		all = append(append(all, pack), p.Items(pack)...)
	}
	return all
}

// Owned returns all that the player wields and carries.
func (p *Places) Owned() []wire.ObjectID { return slices.Concat(p.Wielded(), p.Within(p.Player)) }

// Root returns the outermost container of an item, the player for what is wielded, or else the item itself.
func (p *Places) Root(id wire.ObjectID) wire.ObjectID {
	for range maxDepth {
		place, found := p.places[id]
		switch {
		case !found:
			return id
		case place.Container == 0:
			return p.Player
		}
		id = place.Container
	}
	return id
}

// Owns reports whether the player wields or carries an item.
func (p *Places) Owns(id wire.ObjectID) bool { return id != p.Player && p.Root(id) == p.Player }

// InOpen reports whether an item is in the open container.
func (p *Places) InOpen(id wire.ObjectID) bool { return id != p.Open && p.Root(id) == p.Open }

// Apply takes a message of the server, and reports whether it changed a place. inWorld tells whether an object lies
// in the world.
func (p *Places) Apply(message wire.Message, inWorld func(wire.ObjectID) bool) bool {
	switch m := message.(type) {
	case *wire.PlayerDescription:
		*p = Places{Player: p.Player}
		p.fill(p.Player, m.Inventory)
		for _, worn := range m.Equipped {
			p.wield(worn.Item, worn.Slots)
		}
	case *wire.ViewContents:
		p.view(m, inWorld(m.Container))
	case *wire.InventoryPutObjInContainer:
		root := p.Root(m.Container)
		if root == 0 || root != p.Player && root != p.Open {
			return p.forget(m.Item) // sold or given
		}
		p.put(m.Item, Place{Container: m.Container, Kind: m.Kind}, int(m.Index))
	case *wire.WieldObject:
		p.wield(m.Item, m.Slots)
	case *wire.ObjectCreate:
		return p.adopt(m)
	case *wire.UpdateObject: // the game's client moves such an item to the front, and ACE follows it unannounced
		place := p.places[m.Object]
		if place.Container == 0 || !p.Owns(m.Object) {
			return false
		}
		p.put(m.Object, place, 0)
	case *wire.InventoryPutObjectIn3D:
		return p.forget(m.Item)
	case *wire.InventoryRemoveObject:
		return p.forget(m.Item)
	case *wire.ObjectDelete:
		return p.Close(m.Object) || p.forget(m.Object)
	case *wire.CloseGroundContainer:
		return p.Close(m.Container)
	default:
		return false
	}
	return true
}

// Close forgets a container's contents if it is the open one, and reports whether it was.
func (p *Places) Close(container wire.ObjectID) bool {
	if container == 0 || container != p.Open {
		return false
	}
	p.Open = 0
	p.empty(container)
	return true
}

func (p *Places) view(m *wire.ViewContents, inWorld bool) {
	_, placed := p.places[m.Container]
	switch {
	case m.Container == 0:
		return
	case placed || m.Container == p.Player:
	case inWorld:
		p.Close(p.Open)
		p.Open = m.Container
	default:
		if _, found := p.places[p.early]; !found && p.early != 0 {
			p.empty(p.early)
		}
		p.early = m.Container
	}
	p.fill(m.Container, m.Items)
}

func (p *Places) fill(container wire.ObjectID, contents []wire.ContainedItem) {
	for _, id := range slices.Concat(p.Items(container), p.Packs(container)) {
		stays := slices.ContainsFunc(contents, func(c wire.ContainedItem) bool { return c.Item == id })
		if !stays {
			p.forget(id)
		}
	}
	for _, c := range contents {
		p.put(c.Item, Place{Container: container, Kind: c.Kind}, len(p.places))
	}
}

// adopt places an item of the player's of which only its description tells. A stack that was merged out of a chest is
// described once more as being there, so other containers adopt nothing.
func (p *Places) adopt(m *wire.ObjectCreate) bool {
	w := &m.Weenie
	_, placed := p.places[m.Object]
	switch {
	case placed || p.Player == 0:
		return false
	case w.Wielder == p.Player:
		p.wield(m.Object, max(w.WieldedSlots, lowest(w.ValidSlots)))
	case w.Container != 0 && p.Root(w.Container) == p.Player:
		p.put(m.Object, Place{Container: w.Container, Kind: KindOf(w)}, 0)
	default:
		return false
	}
	return true
}

func (p *Places) wield(id wire.ObjectID, slots wire.EquipSlots) {
	p.put(id, Place{Slots: slots}, len(p.places))
}

func (p *Places) put(id wire.ObjectID, place Place, index int) {
	if id == 0 || id == p.Player || id == p.Open {
		return
	}
	if p.places == nil {
		p.places, p.lists = map[wire.ObjectID]Place{}, map[list][]wire.ObjectID{}
	}
	p.detach(id)
	ids := p.lists[place.list()]
	p.places[id], p.lists[place.list()] = place, slices.Insert(ids, min(max(index, 0), len(ids)), id)
}

func (p *Places) detach(id wire.ObjectID) bool {
	place, found := p.places[id]
	if !found {
		return false
	}
	delete(p.places, id)
	key := place.list()
	p.lists[key] = slices.DeleteFunc(p.lists[key], func(other wire.ObjectID) bool { return other == id })
	if len(p.lists[key]) == 0 {
		delete(p.lists, key)
	}
	return true
}

// forget drops an item with its contents, which leave with it unannounced.
func (p *Places) forget(id wire.ObjectID) bool {
	if !p.detach(id) {
		return false
	}
	p.empty(id)
	return true
}

func (p *Places) empty(container wire.ObjectID) {
	for _, id := range slices.Concat(p.Items(container), p.Packs(container)) {
		p.forget(id)
	}
}
