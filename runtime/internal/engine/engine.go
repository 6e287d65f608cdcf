// Package engine is the inside of a client.Client, which views and tests need and bots do not.
package engine

import (
	"net/netip"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/net/link"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/net/replay"
	"github.com/derethkit/derethkit/runtime/internal/sim/game"
)

// Engine belongs to its client's goroutine.
type Engine struct {
	Game    *game.Game
	Session *online.Session // the latest; nil offline and before the first login
	Deck    *replay.Deck    // nil unless a recording is playing

	// Keys is what a person holds during the next step. It overrules a script.
	Keys game.Input
	// Began, unless nil, is given each new session before that hears anything. The client has set its State, Chat,
	// Vitals and Teleported listeners.
	Began func(*online.Session)
	// Resolve finds a server by its name.
	Resolve link.Resolver
	// BackgroundLookup makes Connect return before the server is found, so that a window stays alive meanwhile.
	BackgroundLookup bool
	// Listen opens the socket for a server.
	Listen func(server netip.AddrPort) (link.Socket, error)
	// Pause lets a little time pass while the client logs off, and returns its seconds.
	Pause func() float64
	// Teleported is set until the client has told of an offline teleport.
	Teleported bool
}

// Teleport moves the offline player.
func (e *Engine) Teleport(place space.Place) error {
	err := e.Game.Teleport(place)
	e.Teleported = e.Teleported || err == nil
	return err
}

// Mount lets a type that embeds it hand out its engine without exporting anything.
type Mount struct{ mounted *Engine }

// NewMount returns a mount for a game's engine.
func NewMount(g *game.Game) Mount {
	return Mount{&Engine{Game: g, Resolve: link.Resolve, Listen: listen, Pause: pause}}
}

func listen(server netip.AddrPort) (link.Socket, error) { return link.UDPFor(server) }

func pause() float64 {
	began := time.Now()
	time.Sleep(50 * time.Millisecond)
	return time.Since(began).Seconds()
}

func (m Mount) engine() *Engine { return m.mounted }

// Of returns a client's engine.
func Of(client interface{ engine() *Engine }) *Engine { return client.engine() }
