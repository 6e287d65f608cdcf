package client

import (
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/entity"
)

// Teleported comes when the player has arrived, on entering the world too.
type Teleported struct{ Position space.Position }

// EventName implements Event.
func (Teleported) EventName() string { return "teleport" }

const (
	// portalTime lets teleports that come in a row share one LoginComplete.
	portalTime = 500 * time.Millisecond
	// A server that names no destination still gets its LoginComplete, without which it would hide the player for good.
	longestPortalTime = 10 * time.Second
)

// arrival is the wait between a teleport, or entering the world, and LoginComplete.
type arrival struct {
	base
	inPortal bool
	began    time.Duration
	awaited  wire.Stamp   // the teleport stamp that the destination will carry
	stranded space.CellID // the unbaked cell that the player has been told of
}

func (a *arrival) reset() { *a = arrival{base: a.base} }

func (a *arrival) received(message wire.Message) {
	if m, ok := message.(*wire.PlayerTeleport); ok {
		a.enterPortal(m.TeleportStamp)
	}
}

func (a *arrival) sent(message wire.Message) {
	if _, ok := message.(*wire.LoginComplete); ok && a.inPortal {
		a.arrive()
	}
}

func (a *arrival) enterPortal(stamp wire.Stamp) {
	a.inPortal, a.began, a.awaited = true, a.c.gameTime, stamp
}

// placed follows the server's putting the player somewhere.
func (a *arrival) placed(at space.Position, why entity.Cause) {
	c := a.c
	c.movement.place(at)
	if c.State() == Entering && !a.inPortal {
		a.enterPortal(c.table.Player().Physics.Stamps.Teleport)
	}
	if !c.body.Flying {
		a.stranded = 0
		return
	}
	if _, online := c.source.(*network); online && why != entity.Forced && a.stranded != at.Cell {
		c.notice("You are in cell %v, which is not in the cache, so you cannot move. Bake all of the server's dats, or leave by a command.", at.Cell)
	}
	a.stranded = at.Cell
}

// step tells the server when the player has come out of portal space.
func (a *arrival) step() {
	self, waited := a.c.table.Player(), a.c.gameTime-a.began
	if !a.inPortal || self == nil || waited < portalTime || a.c.patches.holdsArrival() {
		return
	}
	hasDestination := !a.awaited.Newer(self.Physics.Stamps.Teleport)
	if hasDestination || waited >= longestPortalTime {
		a.c.send(new(wire.LoginComplete))
	}
}

func (a *arrival) arrive() {
	c := a.c
	a.inPortal = false
	if order := c.Order(); order != nil && !order.outlivesTeleport() {
		order.interrupt(errTeleported)
	}
	c.movement.forgetReports()
	if c.State() == Entering {
		c.connection.setState(Playing, nil)
		c.login.entered(c.Player().Name)
	}
	c.portals.arrived()
	c.landblocks.publish()
	c.emit(Teleported{c.body.Position()})
}

func arrivalAPI() []Entry {
	return []Entry{
		event("The player has arrived after a teleport, or has entered the world.", func(e Teleported) string { return positionText(e.Position) }),
	}
}
