package sky

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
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
	switch o := s.Objects[0]; {
	case exact.Abs(o.Luminosity-17.1875) > 1e-4:
		t.Errorf("the luminosity is %v, want 17.1875", o.Luminosity)
	case o.MaxBright != Unset:
		t.Errorf("MaxBright is %v, want it unset", o.MaxBright)
	case o.Transparent != Unset:
		t.Errorf("Transparent is %v, want it unset", o.Transparent)
	case s.HasFog:
		t.Error("there is fog")
	}
}

func TestTheSkyStandsOnTheCornerOfTheLandblockAndOnlyWeatherFollowsTheEye(t *testing.T) {
	eye := mgl32.Vec3{30, 40, 94}
	for properties, want := range map[uint32]mgl32.Vec3{
		0: {0, 0, 0}, cache.SkyWeather: {30, 40, -120}, cache.SkyWeather | cache.SkyWeatherAtViewerHeight: eye,
	} {
		if got := new(Object).Frame(properties, eye).Origin.Add(eye); got != want {
			t.Errorf("with properties %d it stands at %v, not %v", properties, got, want)
		}
	}
}

func TestAPercentageStaysInForceUntilAnotherIsSet(t *testing.T) {
	fade := func(percent float32) []cache.SkyReplace {
		return []cache.SkyReplace{{Object: 0, Transparent: percent}, {Object: 1, Transparent: percent}}
	}
	group := &cache.DayGroup{
		Objects:   []cache.SkyObject{{Model: 1}, {Model: 2, BeginTime: 0.1, EndTime: 0.8}},
		Keyframes: []cache.SkyKeyframe{{Time: 0}, {Time: 0.2, Replaces: fade(0)}, {Time: 0.4, Replaces: fade(80)}, {Time: 0.6}},
	}
	var s State
	for _, c := range []struct{ time, always, windowed float32 }{{0.3, 40, 40}, {0.5, 80, 80}, {0.7, 80, 80}, {0.15, 80, Unset}} {
		s.Set(group, c.time)
		always, windowed := s.Objects[0].InForce.Transparent, s.Objects[1].InForce.Transparent
		if mgl32.Abs(always-c.always) > 0.01 || mgl32.Abs(windowed-c.windowed) > 0.01 {
			t.Errorf("at %v got %v and %v, want %+v", c.time, always, windowed, c)
		}
	}
}
