//go:build cgo

package view

import (
	"testing"
	"time"
)

func TestOnlyStepsThatAreLongAndLongerThanUsualAreHeavy(t *testing.T) {
	const us = time.Microsecond
	for _, c := range []struct {
		name      string
		steps     [3]time.Duration
		wantHeavy int
	}{
		{"a quiet scene", [3]time.Duration{50 * us, 50 * us, 200 * us}, 0},
		{"bursts", [3]time.Duration{500 * us, 500 * us, 900 * us}, 1},
		{"a slow machine", [3]time.Duration{5000 * us, 5000 * us, 5400 * us}, 1},
	} {
		var meter loadMeter
		heavy := 0
		for range 200 {
			heavy = 0
			for _, step := range c.steps {
				if meter.isHeavy(step) {
					heavy++
				}
			}
		}
		if heavy != c.wantHeavy {
			t.Errorf("%s: %d of three steps are heavy, not %d", c.name, heavy, c.wantHeavy)
		}
	}
}
