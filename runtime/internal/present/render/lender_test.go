//go:build cgo && linux

package render

import (
	"testing"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
)

func TestAFigureThatHasLeftIsForgottenThoughAnotherSharesItsBody(t *testing.T) {
	s := newStage(t, worldtest.Village(t))
	scene := s.portrait(16, 16)
	twin := scene.Figures[0]
	twin.Figure = new(*twin.Figure)
	scene.Figures = append(scene.Figures, twin)
	s.capture(scene)
	if s.lender.worn[twin.Figure].loan == nil {
		t.Fatal("the twin was never dressed")
	}
	scene.Figures = scene.Figures[:1]
	for range 2 * keepFrames {
		s.Compose(scene)
	}
	if _, kept := s.lender.worn[twin.Figure]; kept || s.lender.worn[s.Figure()].loan == nil {
		t.Errorf("the twin is kept: %v; %d figures are dressed", kept, len(s.lender.worn))
	}
}
