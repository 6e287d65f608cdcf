package routes

import (
	"github.com/derethkit/derethkit/bake/internal/models"
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/navmesh"
	"github.com/derethkit/derethkit/internal/physics"
)

// NewLibrary returns the shapes of some dats, which are baked when they are first needed.
func NewLibrary(dats *stage.Dats) *navmesh.Library {
	const capacity = 1 << 15 // more than the game has
	return navmesh.NewLibrary(physics.LibraryOf(shapes{dats}), capacity)
}

// shapes bakes collision in tasks that are then dropped, since the records' own tasks report their problems.
type shapes struct{ dats *stage.Dats }

func (s shapes) task(id space.ID, kind cache.Kind) *stage.Task {
	t := &stage.Task{Dats: s.dats}
	t.Start(cache.Key{ID: id, Kind: kind})
	return t
}

func (s shapes) Collision(id space.ID) (*cache.Collision, error) {
	t := s.task(id, cache.KindCollision)
	collision, _ := models.New().Solidity(t)
	return collision, t.Err
}

func (s shapes) Environment(id space.ID) (*cache.Environment, error) {
	t := s.task(id, cache.KindEnvironment)
	environment, _ := models.Environment(t).(*cache.Environment)
	return environment, t.Err
}
