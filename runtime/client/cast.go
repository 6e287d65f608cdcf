package client

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/rules/magic"
)

// Cast casts a spell of the spellbook, after wielding a caster and entering magic mode if need be. It waits for a cast
// that is under way. It succeeds only if the spell was cast: a recall once the teleport begins, and a projectile once
// it has left. Besides the usual outcomes it can end Fizzled, Resisted, OutOfRange, NoMana or NoComponents.
type Cast struct {
	Spell  wire.SpellID
	Target wire.ObjectID `api:",optional" help:"by default the selection if the spell suits it, and else for a helpful spell the player"`
}

func (a Cast) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	spell, err := c.findSpell(a.Spell)
	if err != nil {
		return err
	}
	if err := c.requireKnown(a.Spell); err != nil {
		return err
	}
	target, err := c.chooseTarget(spell, a.Target)
	if err != nil {
		return err
	}
	layered := wire.LayeredSpell{Spell: a.Spell}
	var request wire.Message = &wire.CastTargetedSpell{Target: target, Spell: layered}
	if target == 0 {
		request = &wire.CastUntargetedSpell{Spell: layered}
	}
	r.cast(spell, 0, request)
	return nil
}

// CastFromItem is Cast for the spell that a wand, an orb or a staff holds. It takes that item's mana, and no components.
type CastFromItem struct {
	Item   wire.ObjectID `api:",optional" help:"by default the one in hand"`
	Target wire.ObjectID `api:",optional" help:"by default as for cast"`
}

func (a CastFromItem) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	held, _ := c.weaponFor(wire.ModeMagic)
	item := cmp.Or(a.Item, held.ID)
	if item == 0 {
		return errNoWeapon(wire.ModeMagic)
	}
	w, _, err := c.owned(item, 0)
	if err != nil {
		return err
	}
	if w.Type&wire.ItemCaster == 0 || w.Spell == 0 {
		return fmt.Errorf("%s is not a caster with a spell of its own", nameOf(w))
	}
	spell, err := c.findSpell(w.Spell)
	if err != nil {
		return err
	}
	target, err := c.chooseTarget(spell, a.Target)
	if err != nil {
		return err
	}
	r.cast(spell, item, &wire.UseWithTarget{Object: item, Target: cmp.Or(target, c.connection.character)})
	return nil
}

// chooseTarget returns 0 for a spell that takes none.
func (c *Client) chooseTarget(spell *cache.Spell, asked wire.ObjectID) (wire.ObjectID, error) {
	self, selected := c.connection.character, c.Selection().Object
	switch kind := targetOf(spell); {
	case kind == TargetNone:
		return 0, nil
	case kind == TargetSelf && asked != 0 && asked != self:
		return 0, fmt.Errorf("%s can only be cast on yourself", spell.Name)
	case kind == TargetSelf && magic.RefusesTarget(spell):
		return 0, nil
	case kind == TargetSelf:
		return self, nil
	case asked != 0:
		return asked, c.checkTarget(spell, asked)
	case selected != 0 && c.checkTarget(spell, selected) == nil:
		return selected, nil
	case spell.Flags&cache.SpellBeneficial != 0 && c.checkTarget(spell, self) == nil:
		return self, nil
	case selected != 0:
		return 0, c.checkTarget(spell, selected)
	}
	return 0, fmt.Errorf("%s %w; select one", spell.Name, ErrNeedsTarget)
}

func (c *Client) checkTarget(spell *cache.Spell, id wire.ObjectID) error {
	w, err := c.findItem(id)
	if err != nil {
		return err
	}
	o, helpful := c.table.Get(id), spell.Flags&cache.SpellBeneficial != 0
	suits := w.Type&magic.TargetTypes(spell) != 0
	switch {
	case o == nil || !o.IsCreature():
	case !suits && !magic.ReachesEquipment(spell) && targetOf(spell) != TargetCreature:
	case helpful:
		suits = o.IsPlayer()
	default:
		suits = !o.IsDead()
	}
	if !suits {
		return fmt.Errorf("%s cannot be cast on %s", spell.Name, nameOf(w))
	}
	return nil
}

// cast has the body until the server is asked. The player may then move, and still hears the result.
func (r *Request) cast(spell *cache.Spell, caster wire.ObjectID, request wire.Message) {
	c := r.c
	r.takeBody()
	isIdle := func() bool { return !c.casting.isBusy() && len(c.using.open()) == 0 }
	r.run(waitUntil{isIdle, useTime + answerTime}, func() {
		r.run(SetMode{Mode: ModeMagic, Weapon: caster}, func() {
			r.run(waitUntil{func() bool { return isIdle() && c.isStandingReady() }, useTime + answerTime}, func() { r.sendCast(spell, request) })
		})
	})
}

// isStandingReady reports whether the player is on the ground and has finished changing its stance.
func (c *Client) isStandingReady() bool {
	a := c.animator()
	return c.body.Grounded() && (a == nil || !a.Busy())
}

func (r *Request) sendCast(spell *cache.Spell, request wire.Message) {
	const teleportTime = 10 * time.Second
	c := r.c
	c.movement.halt()
	c.send(request)
	r.root().releaseBody()
	cast, teleported, refusal := c.casting.current, false, error(nil)
	if cast == nil {
		r.refuse(errors.New("the caster is gone"))
		return
	}
	r.timeOutAfter(useTime+answerTime, errNoAnswer)
	judge := func() {
		switch {
		case !cast.ended:
		case cast.Outcome != Completed:
			r.end(cast.Outcome, cast.Err)
		case spell.Type != magic.TypeRecall || teleported:
			r.complete()
		case refusal != nil:
			r.refuse(refusal)
		default:
			r.timeOutAfter(min(r.left, teleportTime), errors.New("the spell was cast, but no teleport followed"))
		}
	}
	r.onStep = judge
	r.onMessage = func(m wire.Message) {
		_, teleports := m.(*wire.PlayerTeleport)
		teleported = teleported || teleports
		if cast.ended {
			refusal = refusalIn(m)
		}
		judge()
	}
}

// waitUntil is a step of a sequence that only waits.
type waitUntil struct {
	ready func() bool
	limit time.Duration
}

func (a waitUntil) start(_ *Client, r *Request) error {
	r.timeOutAfter(a.limit, errors.New("the character stayed busy for too long; try again"))
	r.onStep = func() {
		if a.ready() {
			r.complete()
		}
	}
	r.onStep()
	return nil
}

// parseCast takes a spell's id, its name, or words that only one spell's name has.
func parseCast(c *Client, rest string) (Action, error) {
	if id, err := strconv.ParseUint(rest, 10, 16); err == nil {
		return Cast{Spell: wire.SpellID(id)}, nil
	}
	var found []Spell
	for _, s := range c.Spells(SpellSearch{}) {
		if strings.EqualFold(s.Name, rest) {
			return Cast{Spell: s.ID}, nil
		}
		if strings.Contains(strings.ToLower(s.Name), strings.ToLower(rest)) {
			found = append(found, s)
		}
	}
	switch {
	case rest == "":
		return nil, errors.New("give the name of a spell")
	case len(found) == 0:
		return nil, fmt.Errorf("you know no spell called %q", rest)
	case len(found) > 1:
		return nil, fmt.Errorf("%d of your spells have %q in their names, such as %s and %s; give more of the name", len(found), rest, found[0].Name, found[1].Name)
	}
	return Cast{Spell: found[0].ID}, nil
}

func parseCorpse(c *Client, _ string) (Action, error) {
	at, known := c.Corpse()
	if !known {
		return inform("There is no record of where you last died."), nil
	}
	return inform("You last died at " + positionText(at) + "."), nil
}
