package player_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/player"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

func TestAStepNearAnEdgeWaitsForTheLandblockBeyond(t *testing.T) {
	w, err := world.Open(baked.World(t, worldtest.Demo(t)))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = w.Cache.Close() }()
	p := player.New(w)
	defer p.Close()
	const here, east space.Landblock = 0xA9B4, 0xAAB4
	nearEdge := space.Position{Cell: here.CellAt(190, 96), Frame: space.Frame{Origin: mgl32.Vec3{190, 96, 0}, Orientation: mgl32.QuatIdent()}}
	if nearEdge, err = w.OnGround(nearEdge); err != nil {
		t.Fatal(err)
	}
	if err := p.Place(nearEdge); err != nil {
		t.Fatal(err)
	}

	p.ReloadCollision() // as if the loader had fallen behind
	if err := p.Step(player.Input{}, 0.03); err != nil {
		t.Fatal(err)
	}

	if !p.Solids().Has(here) || !p.Solids().Has(east) {
		t.Errorf("the body moved with its own landblock loaded: %v, and the next: %v", p.Solids().Has(here), p.Solids().Has(east))
	}
}
