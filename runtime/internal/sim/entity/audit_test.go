package entity

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/world"
)

func TestTheAuditSaysWhatBecameOfEachMessage(t *testing.T) {
	w, err := world.Open(baked.World(t, worldtest.Demo(t)))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = w.Cache.Close() }()
	var got []string
	table := New(w, new(physics.World))
	table.Audit = func(f Finding) {
		got = append(got, fmt.Sprint(uint32(f.Object), " ", wire.KindOf(f.Message), " ", f.Outcome))
	}
	nowhere := space.Position{Cell: 0xA9B40001}
	nowhere.Origin[0] = float32(math.NaN())
	second := wire.PhysicsDesc{Stamps: wire.ObjectStamps{Instance: 2}}
	for _, m := range []wire.Message{
		&wire.SetState{Object: 1, InstanceStamp: 2, StateStamp: 1}, &wire.ObjectCreate{Object: 1, Physics: second},
		&wire.SetState{Object: 1, InstanceStamp: 2, StateStamp: 1}, &wire.SetState{Object: 1, InstanceStamp: 1, StateStamp: 9},
		&wire.ObjectCreate{Object: 1}, &wire.ObjectDelete{Object: 1}, &wire.UpdateObject{Object: 1, Physics: second},
		&wire.UpdatePosition{Object: 1, InstanceStamp: 2, PositionStamp: 1, Position: nowhere}, &wire.Sound{Object: 1},
		&wire.ObjectDelete{Object: 1, InstanceStamp: 2}, &wire.ObjectDelete{Object: 2}, &wire.Sound{Object: 3},
	} {
		if err := table.Apply(m); err != nil {
			t.Fatal(err)
		}
	}
	if err := table.Step(deferTime+1, space.Position{}); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"1 SetState waiting", "1 ObjectCreate created", "1 SetState updated", "1 SetState stale", "1 SetState stale", "1 ObjectCreate stale",
		"1 ObjectDelete stale", "1 UpdateObject updated", "1 UpdatePosition refused", "1 Sound played", "1 ObjectDelete deleted",
		"2 ObjectDelete unknown", "3 Sound waiting", "3 Sound unknown",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
