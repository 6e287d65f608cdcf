package online

import (
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// fightPatience is how long a wielding, or a change of mode, may take before the next step is given up.
const fightPatience = 4 * time.Second

// fighter takes up to three steps to an attack: wielding a weapon, changing mode and striking.
type fighter struct {
	Mode      wire.CombatMode // 0 until the server has said
	Attacking bool

	wielding wire.ObjectID // once it is in hand, the mode changes
	blow     *wire.TargetedMeleeAttack
	asked    time.Duration
	switched bool // the mode has been asked for
}

// InCombat reports whether the player is in any combat mode.
func (s *Session) InCombat() bool { return s.Mode > wire.ModeNonCombat }

// SetCombat enters or leaves combat mode. With nothing in hand, the first melee weapon in the packs is wielded first.
func (s *Session) SetCombat(on bool) error {
	if err := s.requireAction(); err != nil {
		return err
	}
	s.StopAttacking()
	s.wielding, s.asked, s.switched = 0, s.now, true
	held, packed := s.weapons()
	switch {
	case !on:
		s.send(&wire.ChangeCombatMode{Mode: wire.ModeNonCombat})
	case held == nil && packed != nil:
		s.wielding = packed.ID
		s.send(&wire.GetAndWieldItem{Item: packed.ID, Slots: packed.Weenie.ValidSlots & (wire.SlotMeleeWeapon | wire.SlotTwoHanded)})
	default:
		s.send(&wire.ChangeCombatMode{Mode: modeOf(held)})
	}
	return nil
}

func modeOf(weapon *entity.Object) wire.CombatMode {
	switch {
	case weapon == nil:
	case weapon.Weenie.Type&wire.ItemMissileWeapon != 0:
		return wire.ModeMissile
	case weapon.Weenie.Type&wire.ItemCaster != 0:
		return wire.ModeMagic
	}
	return wire.ModeMelee
}

func (s *Session) weapons() (held, packed *entity.Object) {
	const inHand = wire.SlotMeleeWeapon | wire.SlotTwoHanded | wire.SlotMissileWeapon | wire.SlotHeld
	carried := func(container wire.ObjectID) bool {
		pack := s.Objects.Get(container)
		return container == s.character || pack != nil && pack.Weenie.Container == s.character
	}
	for o := range s.Objects.All() {
		switch w := &o.Weenie; {
		case w.ValidSlots&inHand == 0:
		case w.Wielder == s.character || o.Holder() != nil && o.Holder().ID == s.character:
			held = o
		case packed == nil && w.Type&wire.ItemMeleeWeapon != 0 && carried(w.Container):
			packed = o
		}
	}
	return held, packed
}

// Attack selects a creature and strikes it with a power from 0 to 1, entering combat mode if need be. The server may
// repeat the blow until StopAttacking.
func (s *Session) Attack(id wire.ObjectID, height wire.AttackHeight, power float32) error {
	target := s.Objects.Get(id)
	held, _ := s.weapons()
	switch err := s.requireAction(); {
	case err != nil:
		return err
	case height < wire.AttackHigh || height > wire.AttackLow || !(power >= 0 && power <= 1):
		return fmt.Errorf("an attack needs a height from 1 to 3 and a power from 0 to 1, not %d and %v", height, power)
	case target == nil:
		return ErrNoTarget
	case !target.IsAttackable():
		return fmt.Errorf("%s cannot be attacked; select a creature", chat.Plain(target.Name()))
	case modeOf(held) != wire.ModeMelee:
		return errors.New("only melee attacks are supported; put the missile weapon or wand away with another client")
	}
	s.Select(id)
	if s.Mode != wire.ModeMelee && !s.switched {
		if err := s.SetCombat(true); err != nil {
			return err
		}
	}
	s.blow = &wire.TargetedMeleeAttack{Target: id, Height: height, Power: power}
	s.waitToFight()
	return nil
}

// StopAttacking ends the repeating of a blow.
func (s *Session) StopAttacking() {
	s.blow = nil
	if s.Attacking && !s.Watching() {
		s.Attacking = false
		s.send(new(wire.CancelAttack))
	}
}

func (s *Session) handleFight(message wire.Message) {
	switch m := message.(type) {
	case *wire.UpdateInt:
		if m.Property == wire.IntCombatMode && !m.Public {
			s.Mode, s.switched = wire.CombatMode(m.Value), s.wielding != 0
		}
	case *wire.WieldObject:
		if m.Item == s.wielding {
			s.drawWeapon()
		}
	case *wire.InventoryServerSaveFailed:
		if m.Item == s.wielding { // fists will have to do
			s.drawWeapon()
		}
	case *wire.CombatCommenceAttack:
		s.Attacking = true
	case *wire.AttackDone:
		s.Attacking = s.Attacking && m.Code == wire.CodeNone
	}
}

func (s *Session) drawWeapon() {
	s.wielding, s.asked = 0, s.now
	s.send(&wire.ChangeCombatMode{Mode: wire.ModeMelee})
}

func (s *Session) waitToFight() {
	switch {
	case s.blow != nil && s.Mode == wire.ModeMelee && !s.switched:
		s.reportedCell = 0
		s.reportPosition()
		s.send(s.blow)
		s.blow, s.Attacking = nil, true
	case !s.switched || s.now-s.asked < fightPatience:
	case s.wielding != 0:
		s.drawWeapon()
	default:
		s.blow, s.switched = nil, false
	}
}
