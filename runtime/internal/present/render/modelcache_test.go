//go:build cgo && linux

package render

import (
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestARemovedEntityIsEvictedThoughAnotherSharesItsModel(t *testing.T) {
	s := newFixture(t, worldtest.Village(t))
	scene := s.portrait(16, 16)
	twin := scene.Entities[0]
	twin.PosedModel = new(*twin.PosedModel)
	scene.Entities = append(scene.Entities, twin)
	s.capture(scene)
	if s.modelCache.shown[twin.PosedModel] == nil {
		t.Fatal("the twin was never dressed")
	}
	scene.Entities = scene.Entities[:1]
	for range 2 * keepFrames {
		s.Prepare(scene)
	}
	if _, kept := s.modelCache.shown[twin.PosedModel]; kept || s.modelCache.shown[s.Figure()] == nil {
		t.Errorf("the twin is kept: %v; %d entities are cached", kept, len(s.modelCache.shown))
	}
}
