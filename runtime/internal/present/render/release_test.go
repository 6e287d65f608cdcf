//go:build cgo

package render

import (
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestAReleasedRendererLeavesTheContextAsItFoundIt(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	before := s.capture(s.portrait(64, 64))
	s.Release()
	const highestName = 4096
	for kind, exists := range map[string]func(uint32) bool{
		"texture": gl.IsTexture, "buffer": gl.IsBuffer, "vertex array": gl.IsVertexArray, "sampler": gl.IsSampler, "program": gl.IsProgram,
	} {
		for name := range uint32(highestName) {
			if exists(name) {
				t.Errorf("%s %d is left", kind, name)
			}
		}
	}

	var err error
	s.Renderer, err = New(s.World, Options{Distances: Distances{1, 1}})
	s.rig.Do(err)
	t.Cleanup(s.Close)
	s.rig.Do(s.WaitLoaded(t.Context(), s.Player.Cell.Landblock(), s.Player.Cell))
	if pixels := differing(before, s.capture(s.portrait(64, 64)), 1); pixels > 0 {
		t.Errorf("the next renderer draws %d pixels otherwise", pixels)
	}
	s.rig.Do(s.PollErrors())
}
