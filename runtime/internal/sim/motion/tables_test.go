package motion

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/conformance"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
)

func TestBakedTablesMoveAtTheNominalSpeeds(t *testing.T) {
	for _, name := range []string{"physics", "ace"} {
		t.Run(name, func(t *testing.T) {
			c, err := cache.Open(baked.Dats(t, conformance.Dir(t, name)))
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = c.Close() })
			table, err := LoadTable(c, 0x09000001)
			if table == nil {
				t.Fatal("no table", err)
			}
			for gait, want := range map[Gait]mgl32.Vec3{ // right, ahead and spin
				{}: {}, {Forward: 1}: {0, 3.12, 0}, {Forward: -0.65}: {0, -2.028, 0}, {Forward: 2, Running: true}: {0, 8, 0},
				{Sidestep: -1.248}: {-1.56, 0, 0}, {Turn: 1.5}: {0, 0, -2.25}, {Forward: 1, Sidestep: 1, Turn: -1}: {1.25, 3.12, 1.5},
			} {
				a := NewAnimator(table)
				unmet := a.SetGait(gait)
				a.Advance(5)
				moved := a.Advance(1)
				if got := moved.Origin.Add(moved.Spin); got.Sub(want).Len() > 1e-3 || unmet != (Gait{Running: gait.Running}) {
					t.Errorf("%+v gave %v and left %+v", gait, got, unmet)
				}
			}
			if name == "ace" {
				wantAnAttack(t, NewAnimator(table))
			}
		})
	}
}

func wantAnAttack(t *testing.T, a *Animator) {
	t.Helper()
	const attackHook = 3
	switch {
	case !a.Do(SwordCombat, 1):
		t.Fatal("the stance was refused")
	case !a.Do(AttackMed1, 1):
		t.Fatal("the attack was refused")
	}
	a.Advance(10)
	if !slices.ContainsFunc(a.Hooks(), func(h *cache.Hook) bool { return h.HookType == attackHook }) || a.Busy() {
		t.Errorf("the attack raised %d hooks, and no blow; busy: %v", len(a.Hooks()), a.Busy())
	}
}
