package client

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Attack selects a creature and strikes it in melee, drawing a weapon and going there first if need be. It ends with
// success when the creature dies.
type Attack struct {
	Object wire.ObjectID
	Height wire.AttackHeight `api:",option" oneof:"high medium low"`
	Power  float32           `api:",option" help:"from 0 to 1"`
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
)

// attack is an Attack under way.
type attack struct {
	c      *Client
	r      *Request
	target *entity.Object
	height wire.AttackHeight

	tries   int // since the last blow
	triedAt time.Duration
	refusal error // the server's latest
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
	t.r.timeOutAfter(blowTime, errors.New("no blow was struck; go nearer, and attack again"))
}

func (t *attack) step() {
	c, f := t.c, &t.c.combat
	blow := wire.TargetedMeleeAttack{Target: t.target.ID, Height: t.height, Power: f.power}
	last := f.serverAttack.blow
	_, gone := c.findObject(t.target.ID)
	switch {
	case t.target.IsDead():
		t.r.complete()
	case gone != nil:
		t.r.refuse(gone)
	case t.r.child != nil:
	case !f.isServerAttacking():
		t.try(blow)
	case last.Target != blow.Target || f.serverAttack.cancelled:
		f.cancelServerAttack()
	case last.Height != blow.Height || last.Power != blow.Power:
		c.send(&blow) // the server takes these for the blows that follow
	}
}

// try takes the next step towards a blow. A server that does not repeat blows is asked for each.
func (t *attack) try(blow wire.TargetedMeleeAttack) {
	c, f := t.c, &t.c.combat
	held, _ := c.weapons()
	switch {
	case modeFor(held) != wire.ModeMelee:
		t.r.refuse(errors.New("only melee attacks are supported; put the missile weapon or wand away with another client"))
	case f.mode != wire.ModeMelee || f.isChangingMode():
		t.r.run(SetCombat{On: true}, nil)
	case t.tries >= mostAttackTries:
		t.r.refuse(cmp.Or(t.refusal, fmt.Errorf("%s is out of reach; go nearer", chat.OneLine(t.target.Name()))))
	case t.tries > 0 && c.gameTime-t.triedAt < retryPause:
	case Distance(c.body.Position(), t.target.Position()) > chargeFrom:
		t.tries++
		t.r.run(approach{t.target, chargeTo}, t.restartClock)
	default:
		t.tries++
		t.triedAt = c.gameTime
		c.movement.halt()
		c.send(&blow)
	}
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
