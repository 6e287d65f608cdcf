package physics

import (
	"runtime"
	"slices"
	"testing"
	"weak"
)

func treesOf(b *Block) (trees []weak.Pointer[bspNode]) {
	for _, c := range slices.Concat(b.land, b.rooms) {
		if c.room != nil {
			trees = append(trees, weak.Make(c.room.shape.walls))
		}
		for _, o := range slices.Concat(c.buildings, c.objects) {
			for _, p := range o.parts {
				trees = append(trees, weak.Make(p.tree))
			}
		}
	}
	return trees
}

func TestShapesAreSharedWhileInUseAndThenFreed(t *testing.T) {
	library := demoScene(t).library
	village := must(library.Load(0xA9B4))
	trees := treesOf(village)
	runtime.GC()
	if len(trees) == 0 || !slices.Equal(treesOf(must(library.Load(0xA9B4))), trees) {
		t.Errorf("a second load does not share the %d trees of the first", len(trees))
	}
	runtime.KeepAlive(village)
	runtime.GC()
	if slices.ContainsFunc(trees, func(p weak.Pointer[bspNode]) bool { return p.Value() != nil }) {
		t.Error("a tree outlives every block")
	}
	runtime.KeepAlive(library)
}
