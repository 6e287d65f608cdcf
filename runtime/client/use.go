package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
	"github.com/derethkit/derethkit/runtime/internal/sim/steer"
)

// useTime is how long a use may take once the server has the player under way.
const useTime = 30 * time.Second

// ErrNeedsTarget refuses a Use of something that only works on another thing. UseOn names that.
var ErrNeedsTarget = errors.New("needs a target")

// using counts the uses, casts, purchases and sales that the server has not finished. It answers each with one UseDone,
// which does not say for which, and also when a later use has replaced it.
type using struct {
	base
	begun []begunUse
}

type begunUse struct {
	at     time.Duration
	isCast bool
}

func (u *using) reset() { u.begun = nil }

func (u *using) sent(m wire.Message) {
	switch m.(type) {
	case *wire.Use, *wire.UseWithTarget, *wire.Buy, *wire.Sell:
		u.begun = append(u.open(), begunUse{at: u.c.gameTime})
	case *wire.CastTargetedSpell, *wire.CastUntargetedSpell:
		u.begun = append(u.open(), begunUse{at: u.c.gameTime, isCast: true})
	}
}

func (u *using) received(m wire.Message) {
	if _, is := m.(*wire.UseDone); is && len(u.open()) > 0 {
		u.begun = u.begun[1:]
	}
}

// open returns those that may still be answered.
func (u *using) open() []begunUse {
	u.begun = slices.DeleteFunc(u.begun, func(b begunUse) bool { return u.c.gameTime-b.at > useTime })
	return u.begun
}

// endsAll reports whether a message, which the features have heard, is the UseDone of the latest use.
func (u *using) endsAll(m wire.Message) bool {
	_, is := m.(*wire.UseDone)
	return is && len(u.begun) == 0
}

func (u *using) blocksItems() bool {
	return slices.ContainsFunc(u.open(), func(b begunUse) bool { return !b.isCast })
}

// Busy reports whether the server has yet to finish a use, a cast, a deal or the move of an item.
func (c *Client) Busy() bool { return len(c.using.open()) > 0 || c.inventory.isWaiting() }

// sendUse sends a message that is answered by UseDone, and then calls done with any refusal that came meanwhile. No
// refusal does not mean success, so done must judge by the effect.
func (r *Request) sendUse(request wire.Message, done func(refusal error)) {
	var refusal error
	r.timeOutAfter(useTime, errNoAnswer)
	r.onMessage = func(m wire.Message) {
		_, isUseDone := m.(*wire.UseDone)
		if _, teleports := m.(*wire.PlayerTeleport); teleports {
			r.complete()
			return
		}
		if isUseDone && !r.c.using.endsAll(m) { // it is an earlier use's
			return
		}
		if refusal == nil {
			refusal = refusalIn(m)
		}
		if isUseDone {
			r.onMessage = nil
			done(refusal)
		}
	}
	r.c.send(request)
}

// endWith completes the request, or with an error refuses it.
func (r *Request) endWith(refusal error) {
	if refusal != nil {
		r.refuse(refusal)
	} else {
		r.complete()
	}
}

// UseKind is what Use does with an object.
type UseKind string

// The kinds of use.
const (
	UsePicksUp     = UseKind(items.PickUp)
	UseWields      = UseKind(items.Wield)
	UseTrades      = UseKind(items.Trade)
	UseActivates   = UseKind(items.Activate)
	UseNeedsTarget = UseKind(items.AskTarget) // Use refuses it; see UseOn
	UseSalvages    = UseKind(items.Salvage)   // Use refuses it; see Salvage
	UseDoesNothing = UseKind(items.Nothing)
)

// UseKindOf returns what Use would do with an object.
func (c *Client) UseKindOf(id wire.ObjectID) UseKind {
	w := c.description(id)
	if w == nil || c.situationOf(id) == items.InWorld && c.objects.tracked[id] == nil {
		return UseDoesNothing
	}
	return UseKind(items.MeaningOf(w, c.situationOf(id)))
}

// Use does what a double click does. It picks up what lies loose or in the open container, wields what can be wielded,
// asks another player to trade, and otherwise uses the thing: a door, a chest, a vendor, a book, food. The player goes
// there first. An altar and a rare item bring a Question.
type Use struct {
	Object    wire.ObjectID
	Confirmed bool `api:",option" help:"do not ask before an altar or a rare item"`
}

// Use is Do for Use.
func (c *Client) Use(id wire.ObjectID) error { return c.do(Use{Object: id}) }

func (a Use) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	w, err := c.findItem(a.Object)
	if err != nil {
		return err
	}
	switch c.UseKindOf(a.Object) {
	case UsePicksUp:
		r.run(PickUp{Item: a.Object}, r.complete)
	case UseWields:
		r.run(Wield{Item: a.Object}, r.complete)
	case UseTrades:
		r.run(OpenTrade{a.Object}, r.complete)
	case UseNeedsTarget:
		return fmt.Errorf("%s %w; use it on something", nameOf(w), ErrNeedsTarget)
	case UseSalvages:
		return fmt.Errorf("%s %w; salvage items with it", nameOf(w), ErrNeedsTarget)
	case UseActivates:
		return r.askFirst(c.warningFor(w), a.Confirmed, func() error { return a.activate(c, r) })
	default:
		return fmt.Errorf("%s cannot be used", nameOf(w))
	}
	return nil
}

// warningFor returns what to ask before a use, or "".
func (c *Client) warningFor(w *wire.WeenieDesc) string {
	switch {
	case w.Flags&wire.DescriptionPKSwitch != 0:
		return fmt.Sprintf("Use %s? Other player killers can then attack you.", nameOf(w))
	case w.Flags&wire.DescriptionNPKSwitch != 0:
		return fmt.Sprintf("Use %s? You are then no longer a player killer.", nameOf(w))
	case w.Flags&wire.DescriptionVolatileRare != 0 && c.Options().Has(wire.OptionConfirmRares):
		return fmt.Sprintf("Use up %s? It is a rare item.", nameOf(w))
	}
	return ""
}

func (a Use) activate(c *Client, r *Request) error {
	if c.inventory.places.Owns(a.Object) {
		return r.inTurn(func() error {
			if _, _, err := c.owned(a.Object, 0); err != nil {
				return err
			}
			r.sendUse(&wire.Use{Object: a.Object}, r.endWith)
			return nil
		})
	}
	object, err := c.findObject(a.Object)
	if err != nil {
		return err
	}
	u := &worldUse{c: c, r: r, object: object}
	r.takeBody()
	r.timeOutAfter(itemTime+answerTime, errNoAnswer)
	r.onStep = func() { // an earlier use is no reason to wait, since this one replaces it
		if c.inventory.isWaiting() || c.gameTime < c.inventory.busyUntil {
			return
		}
		r.onStep = nil
		if err := r.goTo(a.Object, func() { u.send(&wire.Use{Object: a.Object}, u.checkEffect) }); err != nil {
			r.refuse(err)
		}
	}
	r.onStep()
	return nil
}

// worldUse is a use of, or on, something that the player has to reach.
type worldUse struct {
	c       *Client
	r       *Request
	object  *entity.Object
	reached bool
	wasOpen bool
	closed  bool // the server has closed the object, which the client did not have open
	retried bool
}

func (u *worldUse) send(request wire.Message, reached func()) {
	u.wasOpen = u.c.inventory.places.Open == u.object.ID
	u.r.onStep = u.checkReach
	u.r.sendUse(request, func(refusal error) {
		u.checkReach()
		switch {
		case refusal != nil:
			u.r.refuse(refusal)
		case u.closed && !u.retried && u.c.inventory.places.Open != u.object.ID: // ACE still had it open from before a teleport
			u.retried = true
			u.send(request, reached)
		case !u.reached:
			u.refuseUnlessGone("%s is out of reach; go nearer")
		default:
			reached()
		}
	})
	hear := u.r.onMessage
	u.r.onMessage = func(m wire.Message) {
		u.received(m)
		hear(m)
	}
}

// received notes what shows that the server has the player in reach. Its idea of the player's place can lag by metres.
func (u *worldUse) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.UpdateMotion:
		turnsToIt := m.Movement.Type == wire.MovementTurnToObject && m.Movement.Target == u.object.ID
		u.reached = u.reached || turnsToIt && m.Object == u.c.inventory.places.Player
	case *wire.ViewContents:
		u.reached = u.reached || m.Container == u.object.ID
	case *wire.CloseGroundContainer:
		u.closed = u.closed || m.Container == u.object.ID && !u.wasOpen
	}
}

// refuseUnlessGone refuses the use, with the object's name in a format. It first waits a moment, since ACE ends the use
// of a corpse that has decayed before it says that the corpse is gone.
func (u *worldUse) refuseUnlessGone(format string) {
	const wait = time.Second / 2
	c, r, name := u.c, u.r, nameOf(&u.object.Weenie)
	until := c.gameTime + wait
	r.timeOutAfter(answerTime, errNoAnswer)
	r.onStep = func() {
		if _, err := c.findObject(u.object.ID); err != nil {
			r.refuse(fmt.Errorf("%s is gone", name))
		} else if c.gameTime >= until {
			r.refuse(fmt.Errorf(format, name))
		}
	}
}

// checkReach is needed since ACE ends a use whose walk has failed as it ends one that has worked.
func (u *worldUse) checkReach() { u.reached = u.reached || u.c.isInUseRange(u.object) }

// usualUseRadius is in metres, for an object that states none.
const usualUseRadius = 0.6

func (c *Client) isInUseRange(o *entity.Object) bool {
	const slack = 0.5
	self := c.table.Player()
	if self == nil {
		return false
	}
	return gapBetween(self, c.body.Position(), o) <= float64(max(o.Weenie.UseRadius, usualUseRadius)+slack)
}

// gapBetween returns the metres between the sides of the player, if it stood at a place, and of an object.
func gapBetween(self *entity.Object, at space.Position, o *entity.Object) float64 {
	return steer.EdgeDistance(
		steer.Subject{Position: at, Radius: self.Radius(), Height: self.Height()},
		steer.Subject{Position: o.Position(), Radius: o.Radius(), Height: o.Height()},
	)
}

// checkEffect waits for what a vendor or a container shows, since ACE says nothing of a lock.
func (u *worldUse) checkEffect() {
	c, r, w := u.c, u.r, &u.object.Weenie
	isContainer := w.Type&wire.ItemContainer != 0 && w.ItemCapacity != 0
	switch {
	case w.Flags&wire.DescriptionVendor != 0: // its list comes after the use has ended
		r.timeOutAfter(answerTime, fmt.Errorf("%s does not open the shop", nameOf(w)))
		r.onStep = func() {
			if c.shopping.vendor() == u.object.ID {
				r.complete()
			}
		}
	case !isContainer || u.wasOpen:
		r.complete()
	case c.inventory.places.Open == u.object.ID:
		r.completeWhenDescribed()
	case w.Flags&wire.DescriptionOpenable == 0:
		r.refuse(fmt.Errorf("%s is locked", nameOf(w)))
	default:
		u.refuseUnlessGone("%s does not open")
	}
}

// UseOn uses one of the player's items on something: a key on a chest, a kit on a player, a mana stone, a part of a
// recipe, salvage. What would destroy the target brings a Question. If the server asks one of its own, as it can before
// crafting, the request ends with that, and the result follows the Answer.
type UseOn struct {
	Item      wire.ObjectID
	Target    wire.ObjectID `api:",optional" help:"by default the player"`
	Confirmed bool          `api:",option" help:"do not ask before the target may be destroyed"`
}

// CheckUseOn returns why the client would refuse to use one thing on another, or nil.
func (c *Client) CheckUseOn(item, target wire.ObjectID) error {
	source, _, err := c.owned(item, 0)
	if err != nil {
		return err
	}
	w, err := c.findItem(target)
	if err != nil {
		return err
	}
	at := c.situationOf(target)
	switch {
	case c.isOnOffer(target):
		return fmt.Errorf("%s is on offer in the trade; clear that first", nameOf(w))
	case item == target || at == items.InWorld && c.objects.tracked[target] == nil:
		return fmt.Errorf("%s cannot be used on that", nameOf(source))
	}
	if err := items.CheckTarget(source, w, at); err != nil {
		return fmt.Errorf("%s cannot be used, since %w", nameOf(source), err)
	}
	return nil
}

func (a UseOn) start(c *Client, r *Request) error {
	if err := c.requireReadyOnline(); err != nil {
		return err
	}
	if a.Target == 0 {
		a.Target = c.inventory.places.Player
	}
	if err := c.CheckUseOn(a.Item, a.Target); err != nil {
		return err
	}
	warning := a.warning(c)
	return r.askFirst(warning, a.Confirmed, func() error {
		return r.inTurn(func() error {
			if err := c.CheckUseOn(a.Item, a.Target); err != nil {
				return err
			}
			if now := a.warning(c); now != warning && !a.Confirmed { // an earlier request has emptied the stone
				return a.start(c, r)
			}
			return a.send(c, r)
		})
	})
}

func (a UseOn) warning(c *Client) string {
	source, target := c.description(a.Item), c.description(a.Target)
	switch {
	case items.Drains(source, target):
		return fmt.Sprintf("Drain %s into %s? That destroys it.", nameOf(target), nameOf(source))
	case source.Type&wire.ItemTinkeringMaterial != 0 && !c.Options().Has(wire.OptionCraftDialog):
		return fmt.Sprintf("Apply %s to %s? A failure destroys it.", nameOf(source), nameOf(target))
	}
	return ""
}

func (a UseOn) send(c *Client, r *Request) error {
	request, places := &wire.UseWithTarget{Object: a.Item, Target: a.Target}, &c.inventory.places
	root := places.Root(a.Target)
	if a.Target == places.Player {
		r.sendUse(request, r.endWith)
		return nil
	}
	if root == places.Player {
		a.sendForOwnItem(r, request)
		return nil
	}
	u := &worldUse{c: c, r: r, object: c.table.Get(root)}
	return r.goTo(root, func() { u.send(request, r.complete) })
}

// sendForOwnItem judges by the effect, since ACE turns a recipe down with only a line of chat.
func (a UseOn) sendForOwnItem(r *Request, request wire.Message) {
	noEffect := fmt.Errorf("using %s on that had no effect", r.c.describeItem(a.Item).Name)
	r.sendUse(request, func(refusal error) {
		refusal = cmp.Or(refusal, noEffect)
		if refusal != nil {
			r.refuse(refusal)
		} else {
			r.completeWhenDescribed()
		}
	})
	hear := r.onMessage
	r.onMessage = func(message wire.Message) {
		switch m := message.(type) {
		case *wire.ConfirmationRequest, *wire.InventoryPutObjInContainer:
			noEffect = nil
		case *wire.ServerMessage:
			if noEffect != nil && (m.Type == wire.ChatCraft || m.Type == wire.ChatBroadcast) {
				noEffect = serverRefusal(chat.OneLine(m.Text))
			}
		default:
			if subject := entity.SubjectOf(m); subject == a.Item || subject == a.Target {
				noEffect = nil
			}
		}
		hear(message)
	}
}

func useAPI() []Entry {
	type one struct{ Object wire.ObjectID }
	return []Entry{
		action("use", "Does what a double click does: picks an item up, wields it, opens a trade, or goes to an object and uses it.", Use{}, RateRequest).returnsAtOnce(),
		action("use_on", "Uses one of the player's items on an item, an object or a player.", UseOn{}, RateRequest),
		query("use_kind", "What use would do with an object: pick_up, wield, trade, use, target, salvage or nothing.", func(c *Client, a one) (UseKind, error) {
			return c.UseKindOf(a.Object), nil
		}),
		getter("busy", "Whether the server has yet to finish a use, a cast, a deal or the move of an item.", (*Client).Busy),
	}
}
