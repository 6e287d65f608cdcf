package entity

import (
	"math"

	"github.com/derethkit/derethkit/formats/wire"
)

// ACE's PlayerKillerStatus property, and the bits of its value.
const (
	intKillerStatus wire.IntProperty = 134

	statusKiller, statusFree, statusLite = 0x04, 0x20, 0x40
)

// itemOf returns the object whose description a message may change, or 0.
func itemOf(m wire.Message) wire.ObjectID {
	switch m := m.(type) {
	case *wire.WieldObject:
		return m.Item
	case *wire.InventoryPutObjInContainer:
		return m.Item
	case *wire.InventoryPutObjectIn3D:
		return m.Item
	case *wire.SetStackSize:
		return m.Item
	case *wire.UpdateInstanceID:
		return m.Object
	case *wire.UpdateInt:
		return m.Object
	case *wire.UpdateString:
		return m.Object
	}
	return 0
}

// applyProperty applies a message to the description, and reports whether it knew the property. These messages travel
// in one ordered queue, so they need no stamps.
func (o *Object) applyProperty(m wire.Message) bool {
	w := &o.Weenie
	switch m := m.(type) {
	case *wire.WieldObject:
		w.Container, w.Wielder, w.WieldedSlots = 0, o.table.playerID, m.Slots
	case *wire.InventoryPutObjInContainer:
		w.Container, w.Wielder, w.WieldedSlots = m.Container, 0, 0
	case *wire.InventoryPutObjectIn3D:
		w.Container, w.Wielder, w.WieldedSlots = 0, 0, 0
	case *wire.SetStackSize:
		w.StackSize, w.Value = uint16(min(m.Size, math.MaxUint16)), m.Value
	case *wire.UpdateInstanceID:
		switch m.Property {
		case wire.InstanceContainer:
			w.Container = m.Value
		case wire.InstanceWielder:
			w.Wielder = m.Value
		default:
			return false
		}
	case *wire.UpdateInt:
		switch m.Property {
		case wire.IntWieldedSlots:
			w.WieldedSlots = wire.EquipSlots(m.Value)
		case wire.IntBurden:
			w.Burden = uint16(min(max(m.Value, 0), math.MaxUint16))
		case intKillerStatus:
			w.Flags = withStatus(w.Flags, m.Value)
		default:
			return false
		}
	case *wire.UpdateString:
		if m.Property != wire.StringName {
			return false
		}
		w.Name = m.Value
	}
	return true
}

func withStatus(flags wire.DescriptionFlags, status int32) wire.DescriptionFlags {
	flags &^= wire.DescriptionPlayerKiller | wire.DescriptionFreePK | wire.DescriptionPKLite
	switch status {
	case statusKiller:
		flags |= wire.DescriptionPlayerKiller
	case statusFree:
		flags |= wire.DescriptionFreePK
	case statusLite:
		flags |= wire.DescriptionPKLite
	}
	return flags
}

// removeFromWorld moves the object to a parent's holding location or, with no parent, into an inventory.
func (o *Object) removeFromWorld(parent wire.ObjectID, location wire.ParentLocation, placement wire.Placement) {
	o.Physics.Parent, o.Physics.ParentLocation, o.Physics.Placement = parent, location, placement
	o.resetPosition(o.reported, false)
	o.attach()
	o.resetPose()
}
