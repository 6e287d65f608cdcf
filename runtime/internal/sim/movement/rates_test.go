package movement

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// The values are those of the tests of eriknihlen/OpenAC.
func TestRatesFromSkillAndBurden(t *testing.T) {
	check := func(what string, got, want float64) {
		t.Helper()
		if math.Abs(got-want) > 0.001 {
			t.Errorf("%s is %v, want %v", what, got, want)
		}
	}
	for skill, want := range map[int]float64{0: 1, 200: 2.375, 799: 3.1994, 800: 4.5, 801: 3.2005, 9999: 3.6961} {
		check(fmt.Sprint("the run rate at skill ", skill), Abilities{RunSkill: skill}.RunRate(), want)
	}
	for burden, want := range map[float64]float64{0: 1, 0.99: 1, 1.25: 0.75, 1.5: 0.5, 2: 0, 3: 0} {
		check(fmt.Sprint("the run rate at burden ", burden), Abilities{RunSkill: 200, Burden: burden}.RunRate(), 1+1.375*want)
	}
	check("the jump speed at skill 100", Abilities{JumpSkill: 100}.JumpSpeed(1), 5.663)
	check("the jump height with no skill", Abilities{}.JumpHeight(1), 0.35)
	check("the jump height with no power", Abilities{JumpSkill: 100}.JumpHeight(-3), 0.35)
	switch {
	case !(Abilities{Burden: 1.99}).CanJump():
		t.Error("no jump just below twice the capacity")
	case (Abilities{Burden: 2}).CanJump():
		t.Error("a jump at twice the capacity")
	}
}

func TestSpeeds(t *testing.T) {
	for _, c := range []struct {
		skill int
		in    Intent
		want  mgl64.Vec2
	}{
		{200, Intent{Forward: 1}, mgl64.Vec2{0, 3.12}},
		{200, Intent{Forward: 1, Run: true}, mgl64.Vec2{0, 9.5}},
		{200, Intent{Forward: -1}, mgl64.Vec2{0, -2.028}},
		{200, Intent{Forward: -1, Run: true}, mgl64.Vec2{0, -2.028 * 2.375}},
		{200, Intent{Right: -1}, mgl64.Vec2{-1.56, 0}},
		{200, Intent{Right: 1, Run: true}, mgl64.Vec2{1.56 * 2.375, 0}},
		{400, Intent{Right: 1, Run: true}, mgl64.Vec2{3.75, 0}},
		{0, Intent{Forward: 1, Right: 1, Run: true}, mgl64.Vec2{1.56, 4}.Normalize().Mul(4)},
	} {
		if got := (Abilities{RunSkill: c.skill}).Velocity(c.in); got.Sub(c.want).Len() > 1e-9 {
			t.Errorf("skill %d, %+v: got %v, want %v", c.skill, c.in, got, c.want)
		}
	}
}
