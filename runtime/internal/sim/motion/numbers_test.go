package motion

import "testing"

func TestCommandsByNumber(t *testing.T) {
	a := animatorOf(testTable())
	for _, c := range []Command{SwordCombat, Ready, RunForward, TurnRight, Falling, SlashMed, stride} {
		if got := a.Command(uint16(c)); got != c {
			t.Errorf("%#x came back as %#x", c, got)
		}
	}
	if got := a.Command(0x999); got != 0 {
		t.Errorf("an unknown number is %#x", got)
	}
}

func TestSpeedOfACycle(t *testing.T) {
	a := animatorOf(testTable())
	if speed, ok := a.Speed(WalkForward); speed != 1 || !ok {
		t.Errorf("walking is %v m/s", speed)
	}
	if _, ok := a.Speed(SideStepRight); ok {
		t.Error("a missing cycle has a speed")
	}
}

func TestAHeldStateLastsUntilTheBodyMoves(t *testing.T) {
	a := animatorOf(testTable())
	a.Hold(Falling, 1)
	for i, c := range []struct {
		gait Gait
		want Command
	}{{Gait{}, Falling}, {Gait{}, Falling}, {Gait{Forward: 1}, WalkForward}, {Gait{}, Ready}} {
		a.SetGait(c.gait)
		if state, _ := a.State(); state != c.want {
			t.Errorf("step %d: state %#x, want %#x", i, state, c.want)
		}
	}
}
