package appearance

import (
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// The ids of the known swords, and the records that tell which world a cache is of.
const (
	demoSword space.ID = 0x02000002
	demoWolf  space.ID = 0x02008004 // beyond the ids of the game's Setups

	gameSword    space.ID = 0x02000065 // the Long Sword, weenie 351 of ACE's world database
	gameHeritage          = "Aluvian"
)

// FindWeapon returns a sword's Setup and model if the cache is of the demo world or of the game's, and otherwise nil.
// Dats do not say what is a weapon; a server does.
func FindWeapon(c *cache.Cache) (space.ID, *Model, error) {
	id, err := swordOf(c)
	if id == 0 {
		return 0, nil, err
	}
	sword, err := NewModel(c, id, Desc{})
	if sword == nil || !sword.Has(InRightHand) {
		return 0, nil, err
	}
	return id, sword, err
}

func swordOf(c *cache.Cache) (space.ID, error) {
	charGen, err := cache.Lookup[cache.CharGen](c, cache.CharGenID)
	if err != nil {
		return 0, err
	}
	isTheGames := func(h cache.Pair[uint32, cache.Heritage]) bool { return h.Value.Name == gameHeritage }
	if charGen != nil && slices.ContainsFunc(charGen.HeritageGroups, isTheGames) {
		return gameSword, nil
	}
	wolf, err := cache.Lookup[cache.Model](c, demoWolf)
	if wolf == nil {
		return 0, err
	}
	return demoSword, nil
}
