package sky

import (
	"testing"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/exact"
)

// The expected values in this file are OpenAC's and holtburger's.
func TestDayGroupsAndDates(t *testing.T) {
	calendar := &cache.Calendar{ZeroTimeOfYear: 3600, ZeroYear: 10, DayLength: 7620, DaysPerYear: 360}
	for date, want := range map[[2]int]int{{10, 0}: 16, {116, 83}: 18, {312, 312}: 7, {127, 359}: 4} {
		if got := GroupOf(calendar, 20, date[0], date[1]); got != want {
			t.Errorf("%v: got group %d, want %d", date, got, want)
		}
	}
	if year, day, _ := (Clock{calendar, 291408060}).Date(); year != 116 || day != 83 {
		t.Errorf("got day %d of year %d", day, year)
	}
}

func TestReplacesBlendOnlyWhatBothKeyframesSet(t *testing.T) {
	group := &cache.DayGroup{Objects: []cache.SkyObject{{Model: 1}}, Keyframes: []cache.SkyKeyframe{
		{Fog: true, Replaces: []cache.SkyReplace{{Luminosity: 15, MaxBright: 50, Transparent: Unset}, {Object: 9}}},
		{Time: 0.16, Replaces: []cache.SkyReplace{{Luminosity: 22, Transparent: 10}}},
	}}
	var s State
	s.Set(group, 0.05)
	if o := s.Objects[0]; exact.Abs(o.Luminosity-17.1875) > 1e-4 || o.MaxBright != Unset || o.Transparent != Unset || s.HasFog {
		t.Errorf("got %+v", s)
	}
}
