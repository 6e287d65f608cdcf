package client

import (
	"time"

	"github.com/derethkit/derethkit/formats/wire"
)

// barriers is who may enter each house in sight, where that has changed since the house was described.
type barriers struct {
	base
	owners     map[wire.ObjectID]wire.ObjectID
	rules      map[wire.ObjectID]wire.HouseRestrictions
	quietUntil time.Duration
}

func (f *barriers) reset() {
	*f = barriers{base: f.base, owners: map[wire.ObjectID]wire.ObjectID{}, rules: map[wire.ObjectID]wire.HouseRestrictions{}}
}

func (f *barriers) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.ObjectCreate:
		f.forget(m.Object)
	case *wire.UpdateObject:
		f.forget(m.Object)
	case *wire.HouseUpdateRestrictions:
		f.rules[m.House] = m.Restrictions
	case *wire.UpdateInstanceID:
		if m.Property == wire.InstanceHouseOwner {
			f.owners[m.Object] = m.Value
		}
	}
}

func (f *barriers) forget(house wire.ObjectID) {
	delete(f.owners, house)
	delete(f.rules, house)
}

// admits is true of a house that the server has not described, since only the server can say.
func (f *barriers) admits(id wire.ObjectID) bool {
	house, self := f.c.table.Get(id), f.c.table.Player()
	if house == nil || self == nil || self.Weenie.Flags&wire.DescriptionImmuneToCellRestrictions != 0 {
		return true
	}
	owner, changed := f.owners[id]
	if !changed {
		owner = house.Weenie.HouseOwner
	}
	rules, changed := f.rules[id]
	if !changed {
		rules = house.Weenie.Restrictions
	}
	_, isGuest := rules.Guests.Get(self.ID)
	isFollower := rules.Monarch != 0 && rules.Monarch == f.c.allegiance.monarch()
	return owner == 0 || owner == self.ID || rules.Version == 0 || rules.Open || isGuest || isFollower
}

// stops is asked when the player is about to cross into a house's cells.
func (f *barriers) stops(house uint32) bool {
	const quietTime = 5 * time.Second
	if f.admits(wire.ObjectID(house)) {
		return false
	}
	if f.c.gameTime >= f.quietUntil {
		f.c.notice("A barrier keeps you out of that house.")
	}
	f.quietUntil = f.c.gameTime + quietTime
	return true
}
