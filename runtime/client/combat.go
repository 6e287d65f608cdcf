package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// CombatMode is how the player is ready to fight.
type CombatMode string

// The modes.
const (
	ModePeace   CombatMode = "peace"
	ModeMelee   CombatMode = "melee"
	ModeMissile CombatMode = "missile"
	ModeMagic   CombatMode = "magic"
)

func combatModeOf(mode wire.CombatMode) CombatMode {
	switch mode {
	case wire.ModeMelee:
		return ModeMelee
	case wire.ModeMissile:
		return ModeMissile
	case wire.ModeMagic:
		return ModeMagic
	default:
		return ModePeace
	}
}

// Combat is how the player stands to fight, and the event for a change in that.
type Combat struct {
	Mode      CombatMode `help:"peace, melee, missile or magic"`
	Attacking bool
	Power     float32 `help:"of the next blow, from 0 to 1"`
}

// EventName implements Event.
func (Combat) EventName() string { return "combat" }

func (e Combat) text() string {
	if e.Attacking {
		return fmt.Sprintf("%s, attacking with %.0f%% power", e.Mode, 100*e.Power)
	}
	return string(e.Mode)
}

// Combat returns how the player stands to fight.
func (c *Client) Combat() Combat { return c.combat.published }

// Killed tells that the player has killed a creature.
type Killed struct {
	Object wire.ObjectID `help:"the latest target, since the server does not say"`
	Name   string
	Line   string `help:"the server's words"`
}

// EventName implements Event.
func (Killed) EventName() string { return "kill" }

const (
	defaultPower = 0.5
	// stanceTime is how long the server gets to answer a wielding, a change of mode or a cancelled attack.
	stanceTime = 4 * time.Second
)

// combat is the mode, and the attack as the server has it.
type combat struct {
	base
	published Combat
	power     float32

	mode         wire.CombatMode // 0 until the server has said
	modeAskedAt  time.Duration
	modeIsAsked  bool
	modeRequest  *Request // the latest SetCombat
	attack       *attack  // that the player wants, or nil
	serverAttack serverAttack
}

// serverAttack is a loop of blows. Until the server has ended it, it ignores an attack on anything else.
type serverAttack struct {
	blow        wire.TargetedMeleeAttack // the latest that was sent
	name        string                   // of the target
	running     bool
	cancelled   bool
	cancelledAt time.Duration
}

func (f *combat) reset() { *f = combat{base: f.base, published: f.published, power: f.power} }

func (f *combat) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.UpdateInt:
		if m.Property == wire.IntCombatMode && !m.Public {
			f.mode, f.modeIsAsked = wire.CombatMode(m.Value), false
		}
	case *wire.CombatCommenceAttack:
		f.serverAttack.running = true
	case *wire.AttackDone:
		if m.Code != wire.CodeNone { // with none, the next blow follows
			f.serverAttack.running = false
		}
	case *wire.PlayerTeleport:
		f.serverAttack.running = false
	case *wire.KillerNotification:
		f.c.emit(Killed{f.serverAttack.blow.Target, f.serverAttack.name, chat.OneLine(m.Text)})
	default:
		return
	}
	f.publish()
}

func (f *combat) sent(message wire.Message) {
	switch m := message.(type) {
	case *wire.ChangeCombatMode:
		f.modeIsAsked, f.modeAskedAt = true, f.c.gameTime
	case *wire.TargetedMeleeAttack:
		target, _ := f.c.Object(m.Target)
		f.serverAttack = serverAttack{blow: *m, name: target.Name, running: true}
		if m.Power >= 0 && m.Power <= 1 {
			f.power = m.Power
		}
	case *wire.CancelAttack:
		f.serverAttack.cancelled, f.serverAttack.cancelledAt = true, f.c.gameTime
	default:
		return
	}
	f.publish()
}

func (f *combat) publish() {
	now := Combat{Mode: ModePeace, Power: f.power}
	if f.c.isLive() {
		now.Mode, now.Attacking = combatModeOf(f.mode), f.attack != nil
	}
	if f.c.isLive() && f.c.playback() != nil {
		now.Attacking = f.serverAttack.running && !f.serverAttack.cancelled
	}
	if now != f.published {
		f.published = now
		f.c.emit(now)
	}
}

func (f *combat) appendPresent(events []Event) []Event {
	if f.published == (Combat{Mode: ModePeace, Power: defaultPower}) {
		return events
	}
	return append(events, f.published)
}

func (f *combat) isChangingMode() bool {
	return f.modeIsAsked && f.c.gameTime-f.modeAskedAt < stanceTime
}

func (f *combat) isServerAttacking() bool {
	a := &f.serverAttack
	return a.running && (!a.cancelled || f.c.gameTime-a.cancelledAt < stanceTime)
}

func (f *combat) cancelServerAttack() {
	if f.serverAttack.running && !f.serverAttack.cancelled {
		f.c.send(new(wire.CancelAttack))
	}
}

// weapons returns what is in the player's hands, and the first melee weapon in its packs. Either may be nil.
func (c *Client) weapons() (held, packed *entity.Object) {
	const inHand = wire.SlotMeleeWeapon | wire.SlotTwoHanded | wire.SlotMissileWeapon | wire.SlotHeld
	self := c.table.Player()
	if self == nil {
		return nil, nil
	}
	isCarried := func(container wire.ObjectID) bool {
		pack := c.table.Get(container)
		return container == self.ID || pack != nil && pack.Weenie.Container == self.ID
	}
	for o := range c.table.All() {
		switch w := &o.Weenie; {
		case w.ValidSlots&inHand == 0:
		case w.Wielder == self.ID || o.Holder() == self:
			held = o
		case packed == nil && w.Type&wire.ItemMeleeWeapon != 0 && isCarried(w.Container):
			packed = o
		}
	}
	return held, packed
}

func modeFor(weapon *entity.Object) wire.CombatMode {
	switch {
	case weapon == nil:
	case weapon.Weenie.Type&wire.ItemMissileWeapon != 0:
		return wire.ModeMissile
	case weapon.Weenie.Type&wire.ItemCaster != 0:
		return wire.ModeMagic
	}
	return wire.ModeMelee
}

// SetCombat enters or leaves combat mode, and ends an attack. With nothing in hand, the first melee weapon in the packs
// is wielded first.
type SetCombat struct{ On bool }

// SetCombat is Do for SetCombat.
func (c *Client) SetCombat(on bool) error { return c.do(SetCombat{on}) }

func (a SetCombat) start(c *Client, r *Request) error {
	if err := c.requireReady(); err != nil {
		return err
	}
	f, why := &c.combat, errors.New("the combat mode was changed")
	if f.attack != nil && f.attack.r.root() != r.root() {
		f.attack.r.interrupt(why)
	}
	if f.modeRequest != nil {
		f.modeRequest.interrupt(why)
	}
	f.modeRequest = r
	held, packed := c.weapons()
	switch {
	case !a.On:
		r.run(changeMode{wire.ModeNonCombat}, r.complete)
	case held == nil && packed != nil:
		r.run(wieldIfPossible{packed}, func() { r.run(changeMode{wire.ModeMelee}, r.complete) })
	default:
		r.run(changeMode{modeFor(held)}, r.complete)
	}
	return nil
}

// wieldIfPossible succeeds even if the server refuses, since fists will do.
type wieldIfPossible struct{ weapon *entity.Object }

func (a wieldIfPossible) start(c *Client, r *Request) error {
	id, until := a.weapon.ID, c.gameTime+stanceTime
	r.onMessage = func(message wire.Message) {
		wielded, isWielded := message.(*wire.WieldObject)
		failed, hasFailed := message.(*wire.InventoryServerSaveFailed)
		if isWielded && wielded.Item == id || hasFailed && failed.Item == id {
			r.complete()
		}
	}
	r.onStep = func() {
		if c.gameTime >= until {
			r.complete()
		}
	}
	c.send(&wire.GetAndWieldItem{Item: id, Slots: a.weapon.Weenie.ValidSlots & (wire.SlotMeleeWeapon | wire.SlotTwoHanded)})
	return nil
}

// changeMode first waits for the answer to any earlier change, which would otherwise be taken for its own.
type changeMode struct{ mode wire.CombatMode }

func (a changeMode) start(c *Client, r *Request) error {
	f, asked := &c.combat, false
	r.timeOutAfter(3*stanceTime, errNoAnswer)
	r.onStep = func() {
		switch {
		case f.isChangingMode():
		case combatModeOf(f.mode) == combatModeOf(a.mode):
			r.complete()
		case asked && f.modeIsAsked:
			r.end(TimedOut, errNoAnswer)
		case asked:
			r.refuse(errors.New("the server would not change the combat mode"))
		default:
			asked = true
			c.send(&wire.ChangeCombatMode{Mode: a.mode})
		}
	}
	r.onStep()
	return nil
}

// SetPower sets the power of the blows to come, those of an attack under way too.
type SetPower struct {
	Power float32 `help:"from 0 to 1"`
}

func (a SetPower) start(c *Client, r *Request) error {
	if !(a.Power >= 0 && a.Power <= 1) {
		return invalid("a blow needs a power from 0 to 1, not %v", a.Power)
	}
	c.combat.power = a.Power
	c.combat.publish()
	r.complete()
	return nil
}

func combatAPI() []Entry {
	return []Entry{
		event("The combat mode or the power has changed, or an attack has begun or ended.", Combat.text),
		event("The player has killed a creature.", func(e Killed) string { return e.Line }),
		action("attack", "Goes to a creature and strikes it in melee until it dies.", Attack{Height: wire.AttackMedium, Power: defaultPower}, RateRequest).returnsAtOnce(),
		action("set_combat", "Enters or leaves combat mode, and ends an attack.", SetCombat{}, RateRequest).returnsAtOnce(),
		action("set_power", "Sets the power of the blows to come, those of an attack under way too.", SetPower{}, RateRequest),
		getter("combat", "The combat mode, and whether the player is attacking.", (*Client).Combat),
	}
}
