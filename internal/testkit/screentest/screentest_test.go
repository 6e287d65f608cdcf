package screentest

import "testing"

func TestTheDisplayIsKeptUntilTheLastClaimEnds(t *testing.T) {
	t.Setenv("DISPLAY", "host/unix:7")
	t.Setenv("TMPDIR", t.TempDir())
	free := func() bool {
		other := displayLock()
		got, err := other.TryLock()
		if err != nil || other.Unlock() != nil {
			t.Fatal("the lock cannot be tried:", err)
		}
		return got
	}
	t.Run("one window", func(t *testing.T) {
		Claim(t)
		t.Run("and another", func(t *testing.T) { Claim(t) })
		if free() {
			t.Error("the display was given up with a window still open")
		}
	})
	if !free() {
		t.Error("the display was kept after the test")
	}
}
