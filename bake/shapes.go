package bake

import (
	"slices"

	"github.com/derethkit/derethkit/bake/internal/models"
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// dropUnchangedShapes removes from the changes the shape of each model whose collision is the same. Otherwise a new look
// for a common chair would redo the routes of every dungeon.
func dropUnchangedShapes(changes cache.Changes, ledgers [][]cache.Line, dats *stage.Dats) {
	shapeOf := func(id space.ID) cache.Source { return cache.Source{ID: id, Aspect: cache.ModelShape} }
	solids, task := models.New(), stage.Task{Dats: dats}
	for line := range cache.Lines(ledgers) { // in key order, so a Setup comes after its parts
		id := line.Key.ID
		if line.Key.Kind != cache.KindCollision || changes[shapeOf(id)] == nil || line.Recipe != recipeModels || len(line.Problems) > 0 {
			continue
		}
		hasChangedPart := slices.ContainsFunc(line.Reads, func(s cache.Source) bool { return s.ID != id && changes[shapeOf(s.ID)] != nil })
		if hasChangedPart {
			continue
		}
		task.Start(line.Key)
		collision := solids.Collision(&task)
		if task.Err == nil && len(task.Line.Problems) == 0 && cache.DigestOf(cache.KindCollision, collision) == line.Digest {
			delete(changes, shapeOf(id))
		}
	}
}
