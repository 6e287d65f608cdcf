package items

import (
	"math"
	"math/bits"

	"github.com/derethkit/derethkit/formats/wire"
)

// KindOf returns whether an item takes a pack slot, and as what.
func KindOf(w *wire.WeenieDesc) wire.ContainerKind {
	switch {
	case w.Type&wire.ItemContainer != 0 && w.ItemCapacity != 0:
		return wire.ContainerPack
	case w.Flags&wire.DescriptionRequiresPackSlot != 0:
		return wire.ContainerFocus
	}
	return wire.ContainerNone
}

// Unbounded is the capacity of a container that has no limit.
const Unbounded = -1

// Capacity returns how many loose items or packs a container holds.
func Capacity(w *wire.WeenieDesc, packs bool) int {
	capacity := w.ItemCapacity
	if packs {
		capacity = w.ContainerCapacity
	}
	if capacity == math.MaxUint8 {
		return Unbounded
	}
	return int(capacity)
}

// Stack returns how many an item is, which is 1 for what does not stack.
func Stack(w *wire.WeenieDesc) int { return max(1, int(w.StackSize)) }

// Share returns the part of a stack's value or burden that falls to an amount of it.
func Share(w *wire.WeenieDesc, whole, amount int) int {
	return int(int64(whole) * int64(amount) / int64(Stack(w)))
}

// Room returns how many of one stack fit onto another.
func Room(from, to *wire.WeenieDesc) int {
	if from.Class != to.Class || to.MaxStackSize <= 1 {
		return 0
	}
	return max(0, int(to.MaxStackSize)-Stack(to))
}

// Category returns a word for the first of an item's types. Healing kits have no type of their own, but a flag.
func Category(w *wire.WeenieDesc) string {
	if w.Flags&wire.DescriptionHealer != 0 {
		return "healing kit"
	}
	names := [33]string{
		"melee weapon", "armour", "clothing", "jewellery", "creature", "food", "money", "other", "missile weapon", "container",
		"other", "gem", "component", "writing", "key", "caster", "portal", "other", "trade note", "mana stone",
		"service", "other", "cooking", "alchemy", "other", "fletching", "alchemy", "fletching", "lifestone", "tool",
		"salvage", "game board", "other",
	}
	return names[bits.TrailingZeros32(uint32(w.Type))]
}

// Answers reports whether a message of the server tells that a request to move an item has succeeded.
func Answers(request, message wire.Message) bool {
	subject, _ := Subject(request)
	switch m := message.(type) {
	case *wire.InventoryPutObjInContainer:
		return m.Item == subject && (is[*wire.PutItemInContainer](request) || is[*wire.GiveObjectRequest](request))
	case *wire.WieldObject:
		return m.Item == subject || is[*wire.StackableSplitToWield](request)
	case *wire.InventoryPutObjectIn3D:
		return m.Item == subject
	case *wire.SetStackSize:
		if merge, merges := request.(*wire.StackableMerge); merges {
			return m.Item == merge.To
		}
		return m.Item == subject && (is[*wire.StackableSplitToContainer](request) || is[*wire.StackableSplitTo3D](request) || is[*wire.GiveObjectRequest](request))
	case *wire.InventoryRemoveObject:
		return m.Item == subject && is[*wire.GiveObjectRequest](request)
	case *wire.ObjectDelete:
		return m.Object == subject && is[*wire.GiveObjectRequest](request)
	case *wire.SalvageOperationsResult:
		return is[*wire.Salvage](request)
	}
	return false
}

func is[M wire.Message](m wire.Message) bool {
	_, ok := m.(M)
	return ok
}

// Subject returns the item that a request is about, or false if it is no request to move one.
func Subject(request wire.Message) (wire.ObjectID, bool) {
	switch m := request.(type) {
	case *wire.PutItemInContainer:
		return m.Item, true
	case *wire.GetAndWieldItem:
		return m.Item, true
	case *wire.DropItem:
		return m.Item, true
	case *wire.GiveObjectRequest:
		return m.Item, true
	case *wire.StackableMerge:
		return m.From, true
	case *wire.StackableSplitToContainer:
		return m.Stack, true
	case *wire.StackableSplitTo3D:
		return m.Stack, true
	case *wire.StackableSplitToWield:
		return m.Stack, true
	case *wire.Salvage:
		return m.Tool, true
	}
	return 0, false
}
