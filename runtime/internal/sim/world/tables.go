package world

import (
	"sync"

	"github.com/derethkit/derethkit/internal/cache"
)

// Tables reads each of the game's tables on first use, and shares it. See cache.Cache.Spells for the errors.
type Tables struct {
	Spells     func() (*cache.Spells, error)
	Components func() (*cache.Components, error)
	Experience func() (*cache.Experience, error)
	Skills     func() (*cache.Skills, error)
	Vitals     func() (*cache.Vitals, error)
	Materials  func() (*cache.Materials, error)
	Titles     func() (*cache.Titles, error)
	Contracts  func() (*cache.Contracts, error)
	Emotes     func() (*cache.Emotes, error)
	IconMaps   func() (*cache.IconMaps, error)
}

func newTables(c *cache.Cache) Tables {
	return Tables{
		Spells: sync.OnceValues(c.Spells), Components: sync.OnceValues(c.Components), Experience: sync.OnceValues(c.Experience),
		Skills: sync.OnceValues(c.Skills), Vitals: sync.OnceValues(c.Vitals), Materials: sync.OnceValues(c.Materials),
		Titles: sync.OnceValues(c.Titles), Contracts: sync.OnceValues(c.Contracts), Emotes: sync.OnceValues(c.Emotes),
		IconMaps: sync.OnceValues(c.IconMaps),
	}
}
