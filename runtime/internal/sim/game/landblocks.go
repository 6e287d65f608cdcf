package game

import "github.com/derethkit/derethkit/formats/space"

// AppendLandblocks adds the baked landblocks whose collision is around the player, nearest first. It reports false
// while some are still loading.
func (g *Game) AppendLandblocks(to []space.Landblock) (_ []space.Landblock, complete bool) {
	for block := range g.blocks.Resident {
		if g.World.Cache.Area.Contains(block) {
			to = append(to, block)
		}
	}
	return to, g.blocks.Loaded(collisionRadius)
}
