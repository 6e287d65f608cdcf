package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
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
	Power     float32 `help:"of the next blow, or the accuracy of the next shot, from 0 to 1"`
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

	mode        wire.CombatMode // 0 until the server has said
	modeAskedAt time.Duration
	modeIsAsked bool
	// rearmed is set when a hand gets something else in combat. ACE then changes the stance twice at once, and can be left
	// in one that has no blow until it has been at peace.
	rearmed      bool
	modeRequest  *Request // the latest SetCombat or SetMode
	attack       *attack  // that the player wants, or nil
	serverAttack serverAttack
	victim       Object                            // of the latest blow, shot or harmful spell
	lastHeld     [wire.ModeMagic + 1]wire.ObjectID // the weapon of each mode
	lastOffHand  wire.ObjectID                     // the shield or second weapon that went with the melee weapon
}

// serverAttack is a loop of blows. Until the server has ended it, it ignores an attack on anything else.
type serverAttack struct {
	blow        blow // the latest that was sent
	running     bool
	cancelled   bool
	cancelledAt time.Duration
}

// blow is one stroke or shot.
type blow struct {
	target wire.ObjectID
	height wire.AttackHeight
	power  float32 // of a shot, its accuracy
	shot   bool
}

func (b blow) message() wire.Message {
	if b.shot {
		return &wire.TargetedMissileAttack{Target: b.target, Height: b.height, Accuracy: b.power}
	}
	return &wire.TargetedMeleeAttack{Target: b.target, Height: b.height, Power: b.power}
}

func (f *combat) reset() { *f = combat{base: f.base, published: f.published, power: f.power} }

func (f *combat) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.UpdateInt:
		if m.Property == wire.IntCombatMode && !m.Public {
			f.mode, f.modeIsAsked = wire.CombatMode(m.Value), false
			f.rearmed = f.rearmed && f.mode != wire.ModeNonCombat
		}
	case *wire.WieldObject:
		inHand := m.Slots&(mainHand|wire.SlotShield) != 0
		f.rearmed = f.rearmed || inHand && combatModeOf(f.mode) != ModePeace
	case *wire.CombatCommenceAttack:
		f.serverAttack.running = true
	case *wire.AttackDone:
		if m.Code != wire.CodeNone { // with none, the next blow follows
			f.serverAttack.running = false
		}
	case *wire.PlayerTeleport:
		f.serverAttack.running = false
	case *wire.KillerNotification:
		f.c.emit(Killed{f.victim.ID, f.victim.Name, chat.OneLine(m.Text)})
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
		f.noteBlow(blow{m.Target, m.Height, m.Power, false})
	case *wire.TargetedMissileAttack:
		f.noteBlow(blow{m.Target, m.Height, m.Accuracy, true})
	case *wire.CastTargetedSpell:
		f.aimAt(m.Target)
	case *wire.UseWithTarget:
		f.aimAt(m.Target)
	case *wire.CancelAttack:
		f.serverAttack.cancelled, f.serverAttack.cancelledAt = true, f.c.gameTime
	default:
		return
	}
	f.publish()
}

func (f *combat) noteBlow(b blow) {
	f.serverAttack = serverAttack{blow: b, running: true}
	f.victim, _ = f.c.Object(b.target)
	f.victim.ID = b.target
	if b.power >= 0 && b.power <= 1 {
		f.power = b.power
	}
}

// aimAt notes the target of a spell, if that could kill it.
func (f *combat) aimAt(id wire.ObjectID) {
	if target, _ := f.c.Object(id); target.Attackable {
		f.victim = target
	}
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

// SetCombat enters or leaves combat mode, and ends an attack. The mode is that of the weapon in hand. With nothing in
// hand, a melee weapon from the packs is wielded first.
type SetCombat struct{ On bool }

// SetCombat is Do for SetCombat.
func (c *Client) SetCombat(on bool) error { return c.do(SetCombat{on}) }

func (a SetCombat) start(c *Client, r *Request) error {
	if err := c.requireReady(); err != nil {
		return err
	}
	held := c.wornIn(mainHand)
	packed, hasWeapon := c.weaponFor(wire.ModeMelee)
	switch {
	case !a.On:
		r.run(SetMode{Mode: ModePeace}, r.complete)
	case held.ID != 0:
		r.run(SetMode{Mode: combatModeOf(modeFor(held.WeenieDesc))}, r.complete)
	case hasWeapon:
		c.combat.takeMode(r)
		r.runAll([]Action{wieldIfPossible{Item: packed.ID}, changeMode{wire.ModeMelee}})
	default:
		r.run(SetMode{Mode: ModeMelee}, r.complete)
	}
	return nil
}

// takeMode ends the attack and the change of mode that a request overrules.
func (f *combat) takeMode(r *Request) {
	why := errors.New("the combat mode was changed")
	if f.attack != nil && f.attack.r.root() != r.root() {
		f.attack.r.interrupt(why)
	}
	if f.modeRequest != nil {
		f.modeRequest.interrupt(why)
	}
	f.modeRequest = r
	if held := f.c.wornIn(mainHand); held.ID != 0 {
		f.lastHeld[modeFor(held.WeenieDesc)] = held.ID
		if modeFor(held.WeenieDesc) == wire.ModeMelee {
			f.lastOffHand = f.c.wornIn(wire.SlotShield).ID
		}
	}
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
		action("attack", "Strikes a creature until it dies: from afar with a missile weapon in hand, and otherwise in melee.", Attack{Height: wire.AttackMedium, Power: defaultPower}, RateRequest).returnsAtOnce(),
		action("set_combat", "Enters or leaves combat mode, and ends an attack.", SetCombat{}, RateRequest).returnsAtOnce(),
		action("set_mode", "Enters a combat mode, after wielding the weapon and the ammunition that it needs.", SetMode{}, RateRequest),
		action("set_power", "Sets the power of the blows to come, those of an attack under way too.", SetPower{}, RateRequest),
		getter("combat", "The combat mode, and whether the player is attacking.", (*Client).Combat),
		getter("ammunition", "What a missile attack would use up, or nothing.", func(c *Client) *Item { return orNil(c.Ammunition()) }),
	}
}
