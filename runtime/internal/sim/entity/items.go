package entity

import (
	"math"

	"github.com/derethkit/derethkit/formats/space"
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
	case *wire.UpdateBool:
		return m.Object
	case *wire.UpdateDataID:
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
		size := toUint16(int64(m.Size))
		w.Burden = toUint16(int64(w.Burden) * int64(size) / int64(max(w.StackSize, 1))) // the message leaves it out
		w.StackSize, w.Value = size, m.Value
	case *wire.UpdateInstanceID:
		switch m.Property {
		case wire.InstanceContainer:
			w.Container = m.Value
		case wire.InstanceMonarch:
			w.Monarch = m.Value
		case wire.InstanceWielder:
			w.Wielder = m.Value
		default:
			return false
		}
	case *wire.UpdateInt:
		return applyInt(w, m.Property, m.Value)
	case *wire.UpdateBool:
		return applyBool(w, m.Property, m.Value)
	case *wire.UpdateDataID:
		return applyDataID(w, m.Property, m.Value)
	case *wire.UpdateString:
		if m.Property != wire.StringName {
			return false
		}
		w.Name = m.Value
	}
	return true
}

func toUint16(n int64) uint16 { return uint16(min(max(n, 0), math.MaxUint16)) }

func applyInt(w *wire.WeenieDesc, property wire.IntProperty, value int32) bool {
	switch property {
	case wire.IntWieldedSlots:
		w.WieldedSlots = wire.EquipSlots(value)
	case wire.IntBurden:
		w.Burden = toUint16(int64(value))
	case wire.IntValue:
		w.Value = uint32(max(value, 0))
	case wire.IntStructure:
		setUses(w, toUint16(int64(value)))
	case wire.IntMaxStructure:
		w.MaxStructure = toUint16(int64(value))
	case wire.IntIconEffects:
		w.IconEffects = wire.IconEffects(value)
	case wire.IntUsable:
		w.Usable = wire.Usable(value)
	case wire.IntItemCapacity:
		w.ItemCapacity = uint8(value)
	case wire.IntContainerCapacity:
		w.ContainerCapacity = uint8(value)
	case intKillerStatus:
		w.Flags = withStatus(w.Flags, value)
	default:
		return false
	}
	return true
}

// setUses also takes from a kit, a key or a lockpick the value of the uses that are gone, which ACE does untold.
func setUses(w *wire.WeenieDesc, uses uint16) {
	wearsOut := w.Flags&(wire.DescriptionHealer|wire.DescriptionLockpick) != 0 || w.Type&wire.ItemKey != 0
	if wearsOut && uses < w.Structure {
		w.Value -= w.Value / uint32(w.Structure) * uint32(w.Structure-uses)
	}
	w.Structure = uses
}

func applyBool(w *wire.WeenieDesc, property wire.BoolProperty, value bool) bool {
	var flag wire.DescriptionFlags
	switch {
	case property == wire.BoolLocked && w.Type&wire.ItemContainer != 0:
		flag, value = wire.DescriptionOpenable, !value
	case property == wire.BoolRetained:
		flag = wire.DescriptionRetained
	default:
		return false
	}
	w.Flags &^= flag
	if value {
		w.Flags |= flag
	}
	return true
}

func applyDataID(w *wire.WeenieDesc, property wire.DataIDProperty, value space.ID) bool {
	switch property {
	case wire.DataIcon:
		w.Icon = value
	case wire.DataIconOverlay:
		w.IconOverlay = value
	case wire.DataIconUnderlay:
		w.IconUnderlay = value
	default:
		return false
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
