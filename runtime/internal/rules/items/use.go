package items

import (
	"errors"
	"fmt"

	"github.com/derethkit/derethkit/formats/wire"
)

// Meaning is what using an object does.
type Meaning string

// The meanings.
const (
	PickUp    Meaning = "pick_up"
	Wield     Meaning = "wield"
	Salvage   Meaning = "salvage"
	Trade     Meaning = "trade"
	AskTarget Meaning = "target"
	Activate  Meaning = "use"
	Nothing   Meaning = "nothing"
)

// Situation is where an object is, for the player.
type Situation uint8

// The situations.
const (
	InWorld Situation = iota
	InOpenContainer
	Carried
	Wielded
	Self
)

// MeaningOf returns what using an object does.
func MeaningOf(w *wire.WeenieDesc, at Situation) Meaning {
	isLoose := at == InWorld && w.Flags&wire.DescriptionStuck == 0 && w.Type&wire.ItemCreature == 0
	isPack := KindOf(w) == wire.ContainerPack
	switch {
	case at == Self:
		return Nothing
	case at == InOpenContainer || isLoose && !isPack:
		return PickUp
	case at == Carried && w.ValidSlots != 0:
		return Wield
	case at == Carried && w.Type&wire.ItemTinkeringTool != 0:
		return Salvage
	case w.Flags&wire.DescriptionPlayer != 0:
		return Trade
	case w.Usable.Target() != 0:
		return AskTarget
	case at == InWorld: // the server may have something to say, even of what it calls unusable
		return Activate
	case w.Usable&wire.UsableNo != 0 || isPack:
		return Nothing
	}
	return Activate
}

// CheckTarget returns why one item cannot be used on an object, or nil.
func CheckTarget(source, target *wire.WeenieDesc, at Situation) error {
	const unowned = wire.UsableViewed | wire.UsableRemote
	allowed := source.Usable.Target()
	switch {
	case allowed == 0:
		return errors.New("it takes no target")
	case at == Self && allowed&wire.UsableSelf == 0:
		return errors.New("it cannot be used on yourself")
	case source.TargetType&target.Type == 0:
		return fmt.Errorf("it does not work on %s", target.Name)
	case at < Carried && allowed&wire.UsableContained != 0 && allowed&unowned == 0:
		return fmt.Errorf("%s must be picked up first", target.Name)
	}
	return nil
}

// Drains reports whether using one item on another destroys that for its mana, as an empty mana stone does.
func Drains(source, target *wire.WeenieDesc) bool {
	return source.Type&wire.ItemManaStone != 0 && source.IconEffects&wire.IconMagical == 0 && target.Type&wire.ItemCreature == 0
}

// CheckSalvage returns why an item cannot be salvaged, or nil. A server skips such an item in silence.
func CheckSalvage(w *wire.WeenieDesc) error {
	switch {
	case w.Flags&wire.DescriptionRetained != 0:
		return fmt.Errorf("%s is retained, and cannot be salvaged", w.Name)
	case w.Material == 0 || w.Workmanship <= 0:
		return fmt.Errorf("%s has no material or workmanship, and cannot be salvaged", w.Name)
	}
	return nil
}
