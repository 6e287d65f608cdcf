package client

import (
	"errors"
	"slices"
	"sync"
	"weak"

	"github.com/derethkit/derethkit/internal/cache"
)

// WorldChanged tells that [Client.World] is now another: the server's, after a patch, or the client's own again. One
// that was returned before goes on answering for the dats as they were.
type WorldChanged struct {
	Cache string `help:"its folder"`
}

// EventName implements Event.
func (WorldChanged) EventName() string { return "world_changed" }

// patchedWorlds is the servers' worlds that the clients of a World have opened. Objects, plugins and views may all
// hold on to one, so it is closed when nothing does, or else with that World.
type patchedWorlds struct {
	mutex sync.Mutex
	open  []patchedWorld
}

type patchedWorld struct {
	world weak.Pointer[World]
	cache weak.Pointer[cache.Cache] // which may outlive the world
}

// openPatched opens a patched copy of the world. Clients that open the same generation share it.
func (w *World) openPatched(dir string) (*World, error) {
	opened, err := Open(dir)
	if err != nil {
		return nil, err
	}
	p, c := &w.patched, opened.inner.Cache
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.open = slices.DeleteFunc(p.open, func(o patchedWorld) bool { return o.cache.Value() == nil })
	for _, o := range p.open {
		if same := o.world.Value(); same != nil && same.inner.Cache.Dir() == dir && same.inner.Cache.Checksum == c.Checksum {
			return same, opened.Close()
		}
	}
	opened.unpatched = w
	c.CloseWhenUnused()
	p.open = append(p.open, patchedWorld{weak.Make(opened), weak.Make(c)})
	return opened, nil
}

func (p *patchedWorlds) close() (err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, o := range p.open {
		if c := o.cache.Value(); c != nil {
			err = errors.Join(err, c.Close())
		}
	}
	p.open = nil
	return err
}

// changeWorld moves the client to another world. With a character in it, only the land may differ.
func (c *Client) changeWorld(w *World) {
	if w == c.world {
		return
	}
	c.world, c.scene.World = w, w.inner
	c.fail(c.body.SetWorld(w.inner))
	c.table.SetWorld(w.inner)
	if !c.connection.hasCharacter() {
		c.weather.changeWorld()
		c.fail(c.character.start())
	}
	c.emit(WorldChanged{w.inner.Cache.Dir()})
}
