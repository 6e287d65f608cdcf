// Package models shares the immutable data of objects: Setups, models with an appearance, motion tables and animations.
// Each is held weakly, and so is freed once no object uses it.
package models

import (
	"cmp"
	"fmt"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/pool"
	"github.com/derethkit/derethkit/runtime/internal/sim/appearance"
	"github.com/derethkit/derethkit/runtime/internal/sim/motion"
)

// Library is safe for concurrent use. Each method returns nil for what the cache lacks.
type Library struct {
	cache      *cache.Cache
	setups     pool.Weak[space.ID, Setup]
	models     pool.Weak[string, appearance.Model]
	tables     pool.Weak[space.ID, motion.Table]
	animations pool.Weak[space.ID, motion.Animation]
}

// NewLibrary returns a library that reads from c.
func NewLibrary(c *cache.Cache) *Library { return &Library{cache: c} }

// Setup is what an object needs of its Setup besides the meshes.
type Setup struct {
	Defaults       cache.ModelDefaults
	Height, Radius float32
}

// Setup returns a Setup's defaults and size.
func (l *Library) Setup(id space.ID) (*Setup, error) {
	return l.setups.Get(id, func() (*Setup, error) {
		model, err := cache.Lookup[cache.Model](l.cache, id)
		if model == nil {
			return nil, err
		}
		size, err := cache.Lookup[cache.Collision](l.cache, id)
		if err != nil {
			return nil, err
		}
		size = cmp.Or(size, new(cache.Collision))
		return &Setup{model.Defaults, size.Height, size.Radius}, nil
	})
}

// Model returns a Setup with a Desc applied.
func (l *Library) Model(setup space.ID, d appearance.Desc) (*appearance.Model, error) {
	return l.models.Get(fmt.Sprint(setup, d), func() (*appearance.Model, error) { return appearance.NewModel(l.cache, setup, d) })
}

// Table returns a motion table.
func (l *Library) Table(id space.ID) (*motion.Table, error) {
	return l.tables.Get(id, func() (*motion.Table, error) { return motion.LoadTableWith(l.cache, id, l.Animation) })
}

// Animation returns an animation.
func (l *Library) Animation(id space.ID) (*motion.Animation, error) {
	return l.animations.Get(id, func() (*motion.Animation, error) { return motion.LoadAnimation(l.cache, id) })
}
