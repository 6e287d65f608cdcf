package practice

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/items"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

const (
	bendDown motion.Command = 0x40000018
	// bendTime is how long a player takes to bend down, and again to straighten up.
	bendTime = 300 * time.Millisecond
)

// ACE's codes for refusing an item.
const (
	codeAttuned     wire.ErrorCode = 0x426
	codeUnlike      wire.ErrorCode = 0x427
	codeBeingTraded wire.ErrorCode = 0x453
	codeNotWanted   wire.ErrorCode = 0x46A
)

// move is the answer to a request about an item, as things stand.
type move struct {
	do    func()  // nil to refuse
	at    *object // where the player must go first, or nil
	bends bool

	code wire.ErrorCode
	text string
}

func refusal(text string) move { return move{text: text} }

func (p *player) handleMoves(message wire.Message) bool {
	var plan func() move
	switch m := message.(type) {
	case *wire.PutItemInContainer:
		plan = func() move { return p.planPut(m.Item, 0, m.Container, int(m.Index)) }
	case *wire.StackableSplitToContainer:
		plan = func() move { return p.planPut(m.Stack, splitOf(m.Amount), m.Container, int(m.Index)) }
	case *wire.DropItem:
		plan = func() move { return p.planDrop(m.Item, 0) }
	case *wire.StackableSplitTo3D:
		plan = func() move { return p.planDrop(m.Stack, splitOf(m.Amount)) }
	case *wire.GetAndWieldItem:
		plan = func() move { return p.planWield(m.Item, 0, m.Slots) }
	case *wire.StackableSplitToWield:
		plan = func() move { return p.planWield(m.Stack, splitOf(m.Amount), m.Slots) }
	case *wire.StackableMerge:
		plan = func() move { return p.planMerge(m) }
	case *wire.GiveObjectRequest:
		plan = func() move { return p.planGift(m) }
	default:
		return false
	}
	subject, _ := items.Subject(message)
	p.requestMove(subject, plan)
	return true
}

// splitOf keeps a split of nothing apart from 0, which stands for a whole item.
func splitOf(amount int32) int {
	if amount == 0 {
		return -1
	}
	return int(amount)
}

// requestMove plans a move now, and again when the player has got there and bent down.
func (p *player) requestMove(subject wire.ObjectID, plan func() move) {
	refuse := func(m move) {
		if m.text != "" {
			p.send(&wire.TransientString{Text: m.text})
		}
		p.send(&wire.InventoryServerSaveFailed{Item: subject, Code: m.code})
	}
	finish := func() {
		if m := plan(); m.do != nil {
			m.do()
			p.sendLoad()
		} else {
			refuse(m)
		}
	}
	m := plan()
	switch {
	case p.busy() || p.bending:
		refuse(move{code: wire.CodeTooBusy})
	case m.do == nil:
		refuse(m)
	case m.at != nil && m.bends:
		p.goTo(m.at, func() { p.bend(finish) }, func() { refuse(move{code: wire.CodeCancelled}) })
	case m.at != nil:
		p.goTo(m.at, finish, func() { refuse(move{code: wire.CodeCancelled}) })
	case m.bends:
		p.bend(finish)
	default:
		finish()
	}
}

// goTo orders the player to an object unless it is there already, and then calls one of two functions.
func (p *player) goTo(o *object, arrived, cancelled func()) {
	p.stopWalkingToUse()
	if p.inUseRange(o) {
		arrived()
		return
	}
	p.walkToUse(o, moveToMotion(p.stance, o.Object, o.at(), walkParameters(o.Weenie.UseRadius, 1), 0))
	p.pendingUse.arrived, p.pendingUse.cancelled = arrived, cancelled
}

func (p *player) bend(then func()) {
	p.bending = true
	p.setMotion(stateMotion(p.stance, bendDown), false)
	p.schedule(bendTime, func() {
		then()
		if !p.busy() {
			p.setMotion(stateMotion(p.stance, motion.Ready), false)
		}
		p.schedule(bendTime, func() { p.bending = false })
	})
}

// source finds the item of a request. An amount other than 0 must be less than the stack.
func (p *player) source(id wire.ObjectID, amount int) (*item, move) {
	it := p.reachable(id)
	switch {
	case it == nil:
		return nil, refusal("There is no such item here.")
	case amount < 0 || amount >= it.stack():
		return nil, refusal("The stack cannot be split so.")
	case p.isTrading(it):
		return nil, move{code: codeBeingTraded}
	}
	return it, move{}
}

// part takes an item away, or splits an amount off it.
func (p *player) part(it *item, amount int) *item {
	if amount == 0 {
		p.take(it)
		return it
	}
	p.resize(it, it.stack()-amount)
	return p.server.newItem(lot{it.kind.Name, amount})
}

func burdenOfPart(it *item, amount int) int {
	if amount == 0 {
		return burdenOf(it.withContents())
	}
	return int(it.kind.Burden) * amount
}

// whereIs returns what the player must go to for an item, or nil for its own.
func (p *player) whereIs(it *item) *object {
	switch {
	case it.in == nil:
		return it.object
	case p.owns(it.in):
		return nil
	}
	return p.open
}

func (p *player) container(id wire.ObjectID) *container {
	if id == p.Object {
		return &p.character.pack
	}
	if p.open != nil && id == p.open.Object {
		return p.open.holds
	}
	if pack := p.reachable(id); pack != nil && pack.in != nil {
		return pack.holds
	}
	return nil
}

// checkTransfer refuses what may not pass between the player and the world.
func (p *player) checkTransfer(it *item, amount int, to *container) (m move, ok bool) {
	isOwn, staysOwn := p.owns(it.in), p.owns(to)
	switch {
	case to != nil && !staysOwn && p.open.Weenie.Flags&wire.DescriptionCorpse != 0:
		return refusal("Nothing goes into a corpse."), false
	case isOwn && !staysOwn && it.isAttuned():
		return move{code: codeAttuned}, false
	case !isOwn && staysOwn && !p.canCarry(burdenOfPart(it, amount)):
		return refusal("That is more than you can carry."), false
	}
	m.at = p.whereIs(it)
	if m.at == nil && to != nil && !staysOwn {
		m.at = p.open
	}
	m.bends = m.at != nil || to == nil
	return m, true
}

// planPut does not overflow into another pack, since ACE does not.
func (p *player) planPut(id wire.ObjectID, amount int, containerID wire.ObjectID, index int) move {
	it, m := p.source(id, amount)
	if it == nil {
		return m
	}
	to := p.container(containerID)
	switch {
	case to == nil || to.pack != nil && p.isOffered(to.pack):
		return refusal("There is no such container here.")
	case !to.hasRoom(it) && (it.in != to || amount != 0):
		return refusal(fmt.Sprintf("There is no room for %s in there.", it.name()))
	}
	m, ok := p.checkTransfer(it, amount, to)
	if !ok {
		return m
	}
	m.do = func() {
		wasOnGround := it.in == nil
		moved := p.part(it, amount)
		to.insert(moved, index)
		p.sendPlace(moved, index)
		if moved != it {
			p.send(&moved.ObjectCreate)
		} else if wasOnGround {
			p.sendContents(it.holds)
		}
	}
	return m
}

func (p *player) planDrop(id wire.ObjectID, amount int) move {
	it, m := p.source(id, amount)
	if it == nil || !p.owns(it.in) {
		return m
	}
	m, ok := p.checkTransfer(it, amount, nil)
	if !ok {
		return m
	}
	m.do = func() {
		dropped, at := p.part(it, amount), p.at()
		if dropped == it {
			p.send(&wire.InventoryPutObjectIn3D{Item: it.Object})
		}
		at.Origin = at.Origin.Add(at.Orientation.Rotate(mgl32.Vec3{0, 0.4, 0})) // within the player's own radius, so not in a wall
		dropped.drop(at)
	}
	return m
}

// planWield never takes anything off, since ACE does not.
func (p *player) planWield(id wire.ObjectID, amount int, slots wire.EquipSlots) move {
	it, m := p.source(id, amount)
	if it == nil || !p.owns(it.in) || slots == 0 || slots&^items.ValidSlots(&it.Weenie) != 0 {
		return m
	}
	if p.character.attributes[wire.AttributeStrength] < it.kind.strength {
		return refusal("You are not strong enough for that.")
	}
	var worn []items.Worn
	for _, other := range p.character.wielded.items {
		worn = append(worn, items.Worn{ID: other.Object, Slots: other.Weenie.WieldedSlots, WeenieDesc: &other.Weenie})
	}
	wanted := items.Worn{Slots: items.ChooseSlots(&it.Weenie, slots, nil), WeenieDesc: &it.Weenie}
	if amount == 0 {
		wanted.ID = it.Object
	}
	if conflicts := items.Conflicts(wanted, worn); len(conflicts) > 0 {
		return refusal(fmt.Sprintf("Take off %s first.", conflicts[0].Name))
	}
	return move{do: func() { p.equip(p.part(it, amount), wanted.Slots) }}
}

// planMerge refuses an amount that does not fit, since ACE does.
func (p *player) planMerge(request *wire.StackableMerge) move {
	from, m := p.source(request.From, 0)
	if from == nil {
		return m
	}
	to, m := p.source(request.To, 0)
	amount := int(request.Amount)
	switch {
	case to == nil:
		return m
	case from.kind != to.kind:
		return move{code: codeUnlike}
	case from == to || amount < 1 || amount > from.stack() || amount > items.Room(&from.Weenie, &to.Weenie):
		return move{}
	}
	m, ok := p.checkTransfer(from, amount, to.in)
	if !ok {
		return m
	}
	m.do = func() {
		p.resize(from, from.stack()-amount)
		p.resize(to, to.stack()+amount)
	}
	return m
}

func (p *player) planGift(request *wire.GiveObjectRequest) move {
	it, m := p.source(request.Item, 0)
	target, amount := p.server.object(request.Target), int(request.Amount)
	if it == nil || !p.owns(it.in) || target == nil || target == p.object || amount < 1 || amount > it.stack() {
		return m
	}
	amount %= it.stack()
	recipient := p.server.playerOf(target)
	switch {
	case recipient == nil:
		return move{code: codeNotWanted}
	case it.isAttuned():
		return move{code: codeAttuned}
	case !recipient.hasOption(wire.OptionAcceptGifts):
		return refusal(recipient.name() + " takes no gifts now.")
	case recipient.busy() || recipient.character.withRoom(it) == nil || !recipient.canCarry(burdenOfPart(it, amount)):
		return refusal(recipient.name() + " cannot carry that.")
	}
	return move{at: target, do: func() {
		gift := p.part(it, amount)
		if gift == it {
			p.send(&wire.InventoryPutObjInContainer{Item: it.Object, Container: recipient.Object})
		}
		recipient.receiveItem(gift)
		p.sendMessage(wire.ChatBroadcast, fmt.Sprintf("You give %s %s.", recipient.name(), it.name()))
		recipient.sendMessage(wire.ChatBroadcast, fmt.Sprintf("%s gives you %s.", p.name(), it.name()))
	}}
}

// playerOf returns nil for an object that is no player.
func (s *Server) playerOf(o *object) *player {
	if i := slices.IndexFunc(s.players, func(p *player) bool { return p.object == o }); i >= 0 {
		return s.players[i]
	}
	return nil
}
