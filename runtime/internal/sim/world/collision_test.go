package world

import (
	"fmt"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestLazyCollisionLoadsAroundEachCallerAndStaysBounded(t *testing.T) {
	c := NewLazyCollision(open(t, worldtest.Village(t)).Library)
	var callers sync.WaitGroup
	for block := range (space.Area{Min: 0xA0B0, Max: 0xB4C4}).Landblocks() {
		callers.Go(func() {
			// The position lies a landblock east of the one that names it.
			at := space.Position{Cell: block.Cell(0x100), Frame: space.Frame{Origin: mgl32.Vec3{200, 1, 0}}}
			err := c.Around(at, 100, func(w *physics.World) error {
				if !w.Has(block) || !w.Has(block+0x302) || len(c.loaded) > maxLoaded+25 {
					return fmt.Errorf("%d landblocks are loaded, or not the right ones", len(c.loaded))
				}
				return nil
			})
			if err != nil {
				t.Errorf("%v: %v", block, err)
			}
		})
	}
	callers.Wait()
}
