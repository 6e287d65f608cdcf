// Package client is the game without a window, for bots and tools. acplay's window is only a view of it.
//
// A [World] is an open cache, and answers questions about the ground, the sky and collision. A [Client] is one player
// in it, alone or on an ACE server. Any number of clients can share a world.
//
// Everything that a player does is an [Action], given to [Client.Do], which returns a [Request] that always ends.
// Everything that happens is an [Event], given to those who [Client.Subscribe].
//
// Structs may gain fields, and there may be new events, states and kinds.
package client

import (
	"errors"
	"runtime"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sync/semaphore"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/route"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

// Errors to test for with errors.Is.
var (
	ErrNoCache = cache.ErrNoCache
	ErrDamaged = cache.ErrDamaged
	ErrAbsent  = cache.ErrAbsent // something that was asked for is not in the cache
)

// World is an open cache. It is safe for concurrent use until it is closed, and a rebake does not disturb it.
type World struct {
	inner   *world.World
	solids  *world.LazyCollision
	chargen func() (*chargen.Tables, error)
	router  *route.Router
	// planners leaves half of the cores to the clients' steps.
	planners *semaphore.Weighted

	unpatched *World // nil unless a client has opened this one for a server
	patched   patchedWorlds
}

// Open opens the cache in a folder.
func Open(dir string) (*World, error) {
	inner, err := world.Open(dir)
	if err != nil {
		return nil, err
	}
	loadChargen := func() (*chargen.Tables, error) { return chargen.Load(inner.Cache) }
	return &World{
		inner: inner, solids: world.NewLazyCollision(inner.Library), chargen: sync.OnceValues(loadChargen),
		router: route.NewRouter(inner.Cache, inner.Library), planners: semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2))),
	}, nil
}

// Close releases the cache, and those that its clients have opened for servers' patches. Close its clients first. On
// one of those worlds it does nothing.
func (w *World) Close() error {
	if w.unpatched != nil {
		return nil
	}
	return errors.Join(w.patched.close(), w.inner.Cache.Close())
}

// Ground is the terrain at one point.
type Ground struct {
	Z      float32    `json:"z"`
	Normal mgl32.Vec3 `json:"normal"` // of the triangle there
	OnRoad bool       `json:"on_road"`
}

// Ground returns the terrain at a point measured from a landblock's south-west corner.
func (w *World) Ground(block space.Landblock, x, y float32) (Ground, error) {
	if !(x >= 0 && x <= space.BlockSize && y >= 0 && y <= space.BlockSize) {
		p, err := w.inner.OnGround(space.Position{Cell: block.Cell(1), Frame: space.Frame{Origin: mgl32.Vec3{x, y, 0}}})
		if err != nil {
			return Ground{}, err
		}
		block, x, y = p.Cell.Landblock(), p.Origin[0], p.Origin[1]
	}
	ground, err := w.inner.Ground(block)
	if err != nil {
		return Ground{}, err
	}
	z, normal := ground.At(x, y)
	return Ground{z, normal, ground.OnRoad(x, y)}, nil
}

// Locate returns a point in the terms of the cell that holds it: a room if it is in one, and else a square of land.
// A dungeon's room is found only from a cell of that dungeon.
func (w *World) Locate(point space.Position) (found space.Position, err error) {
	err = w.solids.Around(point, 0, func(around *physics.World) (err error) {
		found, err = around.Locate(point)
		return err
	})
	return found, w.inner.Explain(err)
}
