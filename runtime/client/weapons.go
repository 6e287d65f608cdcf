package client

import (
	"errors"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
)

const mainHand = wire.SlotMeleeWeapon | wire.SlotTwoHanded | wire.SlotMissileWeapon | wire.SlotHeld

// modeFor returns the mode that goes with a weapon, or with nil for fists.
func modeFor(weapon *wire.WeenieDesc) wire.CombatMode {
	switch {
	case weapon == nil:
	case weapon.Type&wire.ItemMissileWeapon != 0:
		return wire.ModeMissile
	case weapon.Type&wire.ItemCaster != 0:
		return wire.ModeMagic
	}
	return wire.ModeMelee
}

// wornIn returns what is wielded in any of some slots. Without one, its description is nil.
func (c *Client) wornIn(slots wire.EquipSlots) items.Worn {
	for _, worn := range c.worn() {
		if worn.Slots&slots != 0 {
			return worn
		}
	}
	return items.Worn{}
}

// packed returns the items in the packs that match.
func (c *Client) packed(matches func(*wire.WeenieDesc) bool) (found []items.Worn) {
	for _, id := range c.inventory.places.Owned() {
		if w := c.description(id); w != nil && c.situationOf(id) == items.Carried && matches(w) {
			found = append(found, items.Worn{ID: id, WeenieDesc: w})
		}
	}
	return found
}

// weaponFor returns the weapon of a mode that is in hand, or else the one last held, or else the first in the packs. A
// launcher for which there is no ammunition comes last.
func (c *Client) weaponFor(mode wire.CombatMode) (items.Worn, bool) {
	const weapons = wire.ItemMeleeWeapon | wire.ItemMissileWeapon | wire.ItemCaster
	if c.isHolding(mode) {
		return c.wornIn(mainHand), true
	}
	found := c.packed(func(w *wire.WeenieDesc) bool {
		return w.Type&weapons != 0 && w.ValidSlots&mainHand != 0 && modeFor(w) == mode
	})
	if len(found) == 0 {
		return items.Worn{}, false
	}
	last := slices.IndexFunc(found, func(w items.Worn) bool { return w.ID == c.combat.lastHeld[mode] })
	if last >= 0 {
		return found[last], true
	}
	loadable := slices.IndexFunc(found, func(w items.Worn) bool { return w.AmmoType == 0 || c.ammunitionFor(w.WeenieDesc) != 0 })
	return found[max(0, loadable)], true
}

// ammunitionFor returns what a launcher can shoot: that which is wielded, or else the first in the packs, or 0.
func (c *Client) ammunitionFor(launcher *wire.WeenieDesc) wire.ObjectID {
	fits := func(w *wire.WeenieDesc) bool {
		return w.ValidSlots&wire.SlotAmmo != 0 && w.AmmoType == launcher.AmmoType
	}
	if quiver := c.wornIn(wire.SlotAmmo); quiver.ID != 0 && fits(quiver.WeenieDesc) {
		return quiver.ID
	}
	if found := c.packed(fits); len(found) > 0 {
		return found[0].ID
	}
	return 0
}

// missile returns what a shot would use up: a launcher's ammunition, or a thrown weapon. Its ID is 0 if there is none.
func (c *Client) missile() items.Worn {
	held := c.wornIn(wire.SlotMissileWeapon)
	if held.ID != 0 && held.AmmoType != 0 {
		return c.wornIn(wire.SlotAmmo)
	}
	return held
}

// Ammunition returns what a missile attack would use up: a launcher's ammunition or a thrown weapon, or false.
func (c *Client) Ammunition() (Item, bool) { return c.Item(c.missile().ID) }

// ErrNoAmmunition refuses or ends a missile attack.
var ErrNoAmmunition = errors.New("you are out of ammunition")

func errNoWeapon(mode wire.CombatMode) error {
	if mode == wire.ModeMagic {
		return errors.New("you have no wand, orb or staff to cast with")
	}
	return errors.New("you have no bow, crossbow or thrown weapon")
}

// SetMode enters a combat mode, and ends an attack. It first wields what that mode needs: a weapon, and ammunition for
// a launcher. For melee, fists will do, and the shield that went with the weapon comes back with it.
type SetMode struct {
	Mode   CombatMode    `help:"peace, melee, missile or magic"`
	Weapon wire.ObjectID `api:",option" help:"by default the one in hand, or the one last held in that mode, or the first in the packs"`
}

func (a SetMode) start(c *Client, r *Request) error {
	mode := map[CombatMode]wire.CombatMode{
		ModePeace: wire.ModeNonCombat, ModeMelee: wire.ModeMelee, ModeMissile: wire.ModeMissile, ModeMagic: wire.ModeMagic,
	}[a.Mode]
	if mode == 0 {
		return invalid("the modes are peace, melee, missile and magic, not %.20q", a.Mode)
	}
	if err := c.requireReady(); err != nil {
		return err
	}
	steps, err := a.wieldings(c, mode)
	if err != nil {
		return err
	}
	if len(steps) > 0 { // a server changes the mode by itself when the weapon changes in combat
		steps = slices.Insert(steps, 0, Action(changeMode{wire.ModeNonCombat}))
	}
	c.combat.takeMode(r)
	r.runAll(append(steps, changeMode{mode}))
	return nil
}

// wieldings returns the steps that put into the player's hands what a mode needs.
func (a SetMode) wieldings(c *Client, mode wire.CombatMode) (steps []Action, err error) {
	if mode == wire.ModeNonCombat {
		return nil, nil
	}
	held := c.wornIn(mainHand)
	weapon, _ := c.weaponFor(mode)
	if a.Weapon != 0 {
		weapon.ID = a.Weapon
		weapon.WeenieDesc, _, err = c.owned(a.Weapon, 0)
	}
	switch {
	case err != nil:
		return nil, err
	case weapon.ID == 0 && mode != wire.ModeMelee:
		return nil, errNoWeapon(mode)
	case held.ID == 0 && mode == wire.ModeMelee && c.combat.mode == mode && a.Weapon == 0:
		return nil, nil // it is fighting with its fists
	case weapon.ID == 0 && held.ID != 0:
		return []Action{Unwield{held.ID}}, nil
	case weapon.ID == 0:
		return nil, nil
	case modeFor(weapon.WeenieDesc) != mode || weapon.ValidSlots&mainHand == 0:
		return nil, fmt.Errorf("%s is not a weapon for %s mode", nameOf(weapon.WeenieDesc), a.Mode)
	case weapon.ID != held.ID:
		steps = append(steps, Wield{Item: weapon.ID, Slots: weapon.ValidSlots & mainHand})
		if weapon.ID == c.combat.lastHeld[wire.ModeMelee] && c.isOffHandPacked() {
			steps = append(steps, wieldIfPossible{Item: c.combat.lastOffHand, Slots: wire.SlotShield})
		}
	}
	if mode != wire.ModeMissile || weapon.AmmoType == 0 {
		return steps, nil
	}
	ammunition := c.ammunitionFor(weapon.WeenieDesc)
	if ammunition == 0 {
		return nil, fmt.Errorf("%w for %s", ErrNoAmmunition, nameOf(weapon.WeenieDesc))
	}
	if c.situationOf(ammunition) != items.Wielded {
		steps = append(steps, Wield{Item: ammunition})
	}
	return steps, nil
}

// isOffHandPacked reports whether a bow or a wand has displaced the shield, and nothing else has taken its place.
func (c *Client) isOffHandPacked() bool {
	return c.inventory.places.Owns(c.combat.lastOffHand) && c.wornIn(wire.SlotShield).ID == 0 && !c.isHolding(wire.ModeMelee)
}

// isHolding reports whether the weapon in hand is one for a mode.
func (c *Client) isHolding(mode wire.CombatMode) bool {
	held := c.wornIn(mainHand)
	return held.ID != 0 && modeFor(held.WeenieDesc) == mode
}

// runAll runs steps one after another, and then completes the request.
func (r *Request) runAll(steps []Action) {
	if len(steps) == 0 {
		r.complete()
		return
	}
	r.run(steps[0], func() { r.runAll(steps[1:]) })
}

// wieldIfPossible succeeds even if the server refuses, since fists will do.
type wieldIfPossible Wield

func (a wieldIfPossible) start(c *Client, r *Request) error {
	wielding, until := &Request{c: c, quiet: true}, c.gameTime+stanceTime
	wielding.begin(Wield(a))
	r.onEnd = wielding.Cancel
	r.onStep = func() {
		if wielding.Done() || c.gameTime >= until {
			r.complete()
		}
	}
	return nil
}
