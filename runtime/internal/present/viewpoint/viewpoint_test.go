package viewpoint_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/present/viewpoint"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
)

func TestSeesAgreesWithOneNarrowSweep(t *testing.T) {
	const lines, within = 1000, 0.6
	r := clienttest.New(t, baked.World(t, worldtest.Village(t)))
	scene := r.Offline(client.Options{}).Scene()
	v, random := viewpoint.New(scene), rand.New(rand.NewPCG(1, 2))
	eye := space.Position{Cell: v.EyeCell, Frame: space.Frame{Origin: v.View.Eye, Orientation: mgl32.QuatIdent()}}
	seen := 0
	for range lines {
		point := eye.Origin.Add(mgl32.Vec3{60*random.Float32() - 30, 60*random.Float32() - 30, 6*random.Float32() - 4})
		end, err := physics.SweepSphere(scene.Solids, eye, point.Sub(eye.Origin), 0.15)
		r.Do(err)
		want := v.Nearby(end).Sub(point).Len() <= within
		if v.Sees(point, within) != want {
			t.Errorf("from %v to %v, seeing is not %v", eye.Origin, point, want)
		}
		if want {
			seen++
		}
	}
	if seen < lines/10 || seen > lines*9/10 {
		t.Errorf("%d of %d lines are clear, which tests little", seen, lines)
	}
}
