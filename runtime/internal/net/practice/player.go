package practice

import (
	"slices"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// ACE's figures.
const (
	portalSpaceLimit = 5 * time.Minute
	logOutMotion     = 3 * time.Second
	logOffTime       = 6 * time.Second

	shownPlayer  = wire.StateEdgeSlide | wire.StateGravity | wire.StateReportCollisions
	hiddenPlayer = wire.StateEdgeSlide | wire.StateGravity | wire.StateIgnoreCollisions | wire.StateHidden
)

// player is a character during one stay in the world.
type player struct {
	*object
	client    *client
	character *character
	visibility
	moveHistory
	statSync
	growthSync
	itemSession

	hidden, dying, leaving bool
	hiddenAt               time.Duration
	logOffTask             task

	combatMode
	combatMotions combatMotions
	melee         melee
	casting       task // the next step of a cast
	pendingUse    *pendingUse
	scheduled     []task  // oldest first
	watched       *object // whose health it has asked for
}

func (p *player) send(messages ...wire.Message) { p.client.send(messages...) }

func (p *player) sendMessage(kind wire.ChatType, text string) {
	p.send(&wire.ServerMessage{Text: text, Type: kind})
}

// enterWorld sends what ACE sends on entering, in its order.
func (s *Server) enterWorld(c *client, ch *character) {
	o := s.newObject(ch.id, ch.visuals, ch.position, hiddenPlayer, creatureDesc(ch.name, wire.DescriptionPlayer|wire.DescriptionAttackable))
	ch.logins++
	o.Physics.Stamps.Instance = ch.logins
	p := &player{object: o, client: c, character: ch, hidden: true, hiddenAt: s.now}
	p.mode, p.stance = wire.ModeNonCombat, motion.NonCombat
	p.known, p.ground, p.heartbeatAt = map[*object]time.Duration{}, ch.position, s.now+heartbeat
	description := ch.describe(s.now)
	p.describeItems(description)
	c.player, c.events = p, 0
	c.session.SetInWorld(true)
	s.players = append(s.players, p)
	s.add(o)

	p.send(description)
	p.sendSocial()
	p.send(&wire.WeenieError{Code: wire.CodeTurbineChatEnabled})
	p.sendChannels(wire.CodeEnteredChannel)
	if ch.logins == 1 {
		p.send(&wire.PopupString{Text: "This server is for practice. It keeps nothing when it stops."})
	}
	p.sendMessage(wire.ChatBroadcast, "Welcome to the practice server. Type @help for its commands.")
	p.sendAge()
	p.send(&wire.PlayerCreate{Object: ch.id})
	p.sendCreate(o)
	p.sendItems()
	p.updateVisibility()
	if s.fog != wire.EnvironClear {
		p.send(&wire.AdminEnvirons{Change: s.fog})
	}
}

func (p *player) sendChannels(code wire.ErrorCode) {
	for _, name := range []string{"General", "Trade", "LFG"} {
		p.send(&wire.WeenieErrorWithString{Code: code, Text: name}, &wire.SetTurbineChatChannels{General: 2, Trade: 3, LFG: 4, Roleplay: 5})
	}
}

func (p *player) receive(m wire.Message) {
	if p.handleCasts(m) || p.handleSpellbook(m) || p.handleGrowth(m) {
		return
	}
	if p.handleItems(m) {
		return
	}
	switch m := m.(type) { // these are always answered
	case *wire.Use:
		p.requestUse(p.server.object(m.Object))
		return
	case *wire.TargetedMeleeAttack:
		p.requestAttack(wire.ModeMelee, m.Target, m.Height, m.Power)
		return
	case *wire.TargetedMissileAttack:
		p.requestAttack(wire.ModeMissile, m.Target, m.Height, m.Accuracy)
		return
	}
	if p.leaving {
		return
	}
	switch m := m.(type) {
	case *wire.CharacterLogOff:
		p.logOff()
	case *wire.LoginComplete:
		p.hidden = false
		p.setState(shownPlayer)
	case *wire.PingRequest:
		p.send(&wire.PingResponse{})
	case *wire.QueryHealth:
		p.watch(p.server.object(m.Target))
	case *wire.CancelAttack:
		p.cancelAttack()
	case *wire.Suicide:
		p.suicide()
	default:
		p.chat(m)
		p.handleSocial(m)
		if !p.dying {
			p.handleMovement(m)
		}
	}
}

// handleMovement handles movement and changes of stance, which are ignored while the player is dying.
func (p *player) handleMovement(m wire.Message) {
	switch m := m.(type) {
	case *wire.MoveToState:
		p.moveToState(m)
	case *wire.AutonomousPosition:
		p.acceptPosition(m.Position, m.Contact, true)
	case *wire.Jump:
		p.jump(m)
	case *wire.ChangeCombatMode:
		p.requestMode(m.Mode)
	}
}

func (p *player) tick() {
	p.runScheduled()
	p.checkItems()
	if p.leaving {
		p.logOffTask.run(p.server.now)
		return
	}
	if p.hidden && p.server.now-p.hiddenAt > portalSpaceLimit {
		p.client.logf("never sent LoginComplete")
		p.logOff()
		return
	}
	p.updateVisibility()
	p.melee.nextStep.run(p.server.now)
	p.casting.run(p.server.now)
	p.checkUse()
	p.checkCharge()
	p.updateStats()
}

// busy reports whether the player is dying or logging off, which rules out uses and attacks.
func (p *player) busy() bool { return p.dying || p.leaving }

// schedule runs a function after a delay. Unlike a task, it cannot be replaced.
func (p *player) schedule(wait time.Duration, do func()) {
	p.scheduled = append(p.scheduled, p.server.after(wait, do))
}

func (p *player) runScheduled() {
	waiting := p.scheduled
	p.scheduled = nil // a task may schedule another
	for i := range waiting {
		waiting[i].run(p.server.now)
	}
	waiting = slices.DeleteFunc(waiting, func(t task) bool { return !t.pending() })
	p.scheduled = append(waiting, p.scheduled...)
}

func (p *player) teleport(to space.Position) {
	const unseen = time.Second
	p.stopWalkingToUse()
	p.abortCharge(wire.CodeTeleported)
	if p.dying {
		p.revive()
	}
	p.hidden, p.hiddenAt, p.createsResumeAt = true, p.server.now, p.server.now+unseen
	p.Physics.Position, p.moveHistory = to, moveHistory{ground: to}
	p.Physics.Stamps.Teleport++
	p.send(&wire.PlayerTeleport{TeleportStamp: p.Physics.Stamps.Teleport})
	p.broadcast(p.positionUpdate(true))
	p.setState(hiddenPlayer)
	p.broadcast(p.positionUpdate(true))
}

func (p *player) logOff() {
	if p.leaving {
		return
	}
	s, c := p.server, p.client
	p.stopWalkingToUse()
	if p.melee.target != nil {
		p.endAttack()
	}
	p.leaving, p.character.position, p.task = true, p.at(), task{}
	p.sendChannels(wire.CodeLeftChannel)
	p.leaveSocial()
	if !p.alive() {
		p.restoreVitals()
	}
	if p.dying {
		p.character.position = p.character.home
	} else {
		p.setState(p.Physics.State)
		p.playAction(motion.NonCombat, logOut)
	}
	p.logOffTask = s.after(logOutMotion, func() {
		s.remove(p.object)
		p.logOffTask = s.after(logOffTime-logOutMotion, func() {
			s.players = slices.DeleteFunc(s.players, func(other *player) bool { return other == p })
			c.player = nil
			c.session.SetInWorld(false)
			c.logf("has left the world")
			c.send(&wire.CharacterLogOff{})
			c.sendCharacters()
		})
	})
}
