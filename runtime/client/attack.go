package client

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/magic"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Attack selects a creature and strikes it until it dies, which is its success. With a missile weapon in hand it shoots
// from where the player stands, and reloads with the same kind of ammunition. Otherwise it fights in melee, drawing a
// weapon and going there first if need be.
type Attack struct {
	Object wire.ObjectID
	Height wire.AttackHeight `api:",option" oneof:"high medium low"`
	Power  float32           `api:",option" help:"from 0 to 1; of a shot, its accuracy"`
}

// Attack is Do for Attack.
func (c *Client) Attack(id wire.ObjectID, height wire.AttackHeight, power float32) error {
	return c.do(Attack{id, height, power})
}

const (
	// ACE's charge fails after 15 m, so from beyond chargeFrom the player first runs to within chargeTo.
	chargeFrom, chargeTo = 12, 8
	// An attack is given up after so many tries in a row, or so long, without a blow.
	mostAttackTries = 4
	blowTime        = 20 * time.Second
	retryPause      = 500 * time.Millisecond
	// After so many, a player who has changed weapons in combat takes the stance anew.
	triesWhenRearmed = 2
	// ACE ends the shooting before it deletes the last missile, and that missile may yet kill.
	lastShotTime = time.Second
)

// attack is an Attack under way.
type attack struct {
	c      *Client
	r      *Request
	target *entity.Object
	height wire.AttackHeight

	missiles  uint32        // the class of what is shot or thrown, once that is known
	shotUntil time.Duration // when the server was last seen shooting

	tries      int  // since the last blow
	approached bool // since the last request to the server
	triedAt    time.Duration
	refusal    error // the server's latest
}

func (a Attack) start(c *Client, r *Request) error {
	if a.Height < wire.AttackHigh || a.Height > wire.AttackLow || !(a.Power >= 0 && a.Power <= 1) {
		return invalid("an attack needs a height from 1 to 3 and a power from 0 to 1, not %d and %v", a.Height, a.Power)
	}
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	target, err := c.findObject(a.Object)
	if err != nil {
		return err
	}
	if target.IsDead() {
		return fmt.Errorf("%s is dead already", chat.OneLine(target.Name()))
	}
	if !target.IsAttackable() {
		return fmt.Errorf("%s cannot be attacked; select a creature", chat.OneLine(target.Name()))
	}

	// Set before the last attack is interrupted, which then leaves the server's blows running for this one.
	t := &attack{c: c, r: r, target: target, height: a.Height}
	c.combat.attack, c.combat.power = t, a.Power
	r.takeBody()
	r.onStep, r.onMessage, r.onEnd = t.step, t.received, t.ended
	t.restartClock()
	c.selection.choose(target.ID)
	c.combat.publish()
	t.step()
	return nil
}

func (t *attack) restartClock() {
	t.r.timeOutAfter(blowTime, errors.New("nothing has reached the target; go nearer, and attack again"))
}

func (t *attack) step() {
	c, f := t.c, &t.c.combat
	last := f.serverAttack.blow
	next := blow{t.target.ID, t.height, f.power, f.mode == wire.ModeMissile}
	_, gone := c.findObject(t.target.ID)
	if missile := c.missile(); missile.ID != 0 {
		t.missiles = missile.Class
	}
	if f.isServerAttacking() && last.shot {
		t.shotUntil = c.gameTime
	}
	switch {
	case t.target.IsDead():
		t.r.complete()
	case gone != nil:
		t.r.refuse(gone)
	case t.r.child != nil:
	case !f.isServerAttacking():
		t.try(next)
	case last.target != next.target || f.serverAttack.cancelled:
		f.cancelServerAttack()
	case last != next && last.shot == next.shot && f.mode != wire.ModeNonCombat:
		c.send(next.message()) // the server takes its height and power for the blows that follow
	}
}

// try takes the next step towards a blow. A server that does not repeat blows is asked for each.
func (t *attack) try(next blow) {
	c, f := t.c, &t.c.combat
	held := c.wornIn(mainHand)
	mode := modeFor(held.WeenieDesc)
	switch {
	case mode == wire.ModeMagic:
		t.r.refuse(fmt.Errorf("%s is for casting; cast a spell, or wield a weapon", nameOf(held.WeenieDesc)))
	case !next.shot && t.shotUntil != 0 && c.gameTime-t.shotUntil < lastShotTime:
	case t.missiles != 0 && c.missile().ID == 0 && (held.ID == 0 || mode == wire.ModeMissile):
		t.reload()
	case f.mode != mode || f.isChangingMode() || next.shot && c.missile().ID == 0:
		t.r.run(SetCombat{On: true}, nil)
	case t.tries >= triesWhenRearmed && t.refusal == nil && f.rearmed:
		t.tries = 0
		t.r.run(SetCombat{On: false}, t.restartClock)
	case t.tries >= mostAttackTries:
		t.r.refuse(cmp.Or(t.refusal, t.unanswered(next)))
	case t.tries > 0 && c.gameTime-t.triedAt < retryPause:
	case !next.shot && t.mustApproach():
		t.tries++
		t.approached = true
		t.r.run(approach{t.target, chargeTo}, t.restartClock)
	default:
		t.tries++
		t.triedAt, t.approached = c.gameTime, false
		c.movement.halt()
		c.send(next.message())
	}
}

// mustApproach lets the server try once after each approach, even if that has not found a clear way.
func (t *attack) mustApproach() bool {
	if t.approached {
		return Distance(t.c.body.Position(), t.target.Position()) > chargeFrom
	}
	return t.c.needsApproach(t.target, chargeFrom)
}

// unanswered guesses why the server ends each attack without a word.
func (t *attack) unanswered(b blow) error {
	const near = 2 // metres
	name := chat.OneLine(t.target.Name())
	if b.shot || Distance(t.c.body.Position(), t.target.Position()) < near {
		return fmt.Errorf("the server ends each attack on %s; try another place or weapon", name)
	}
	return fmt.Errorf("%s is out of reach; go nearer", name)
}

// reload wields more of what has been used up. Anything else in the packs may be too dear to shoot unasked.
func (t *attack) reload() {
	spare := t.c.packed(func(w *wire.WeenieDesc) bool { return w.Class == t.missiles })
	if len(spare) == 0 {
		t.r.quiet = t.c.combat.mode != wire.ModeMissile // the server has said so
		t.r.refuse(ErrNoAmmunition)
		return
	}
	t.refusal = nil
	t.r.run(Wield{Item: spare[0].ID}, t.restartClock)
}

func (t *attack) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.AttackerNotification, *wire.EvasionAttackerNotification:
		t.tries, t.refusal = 0, nil
		t.restartClock()
	case *wire.UpdateHealth:
		if m.Object == t.target.ID && m.Health == 0 {
			t.r.complete()
		}
	case *wire.WeenieError:
		t.refusal = cmp.Or(refusalIn(m), t.refusal)
		if m.Code == magic.CodeOutOfRange {
			t.r.end(OutOfRange, t.refusal)
		}
	default:
		t.refusal = cmp.Or(refusalIn(message), t.refusal)
	}
}

func (t *attack) ended() {
	f := &t.c.combat
	if f.attack != t {
		return
	}
	f.attack = nil
	if !t.r.OK() && t.c.State() == Playing {
		f.cancelServerAttack()
		t.c.movement.stopSteering()
	}
	f.publish()
}
