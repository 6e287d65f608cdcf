package effects

import (
	"slices"
	"testing"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

const house, cave = 0x100, 0x101

// stormy gives a Setup that hangs a particle 100 m along its X and thunders every second.
func stormy(t *testing.T) (*fixture, space.ID) {
	set := newTestWorld(t)
	bolt := create(set.emitter(func(*record.ParticleEmitter) {}))
	bolt.PartIndex, bolt.Offset.Origin = 0, vec{100, 0, 0}
	thunder := set.script(after(0.5, chime(1)), after(1, call(set.nextScript(), 0)))
	model := set.setup(record.Setup{DefaultScript: set.script(after(0, bolt), after(0, call(thunder, 0)))})
	set.room(home.Cell(house), record.CellSeenOutside)
	set.room(home.Cell(cave), 0)
	s := newFixture(t, set.bake(), 1)
	s.Moment.Eye = vec{10, 20, 30}
	return s, model
}

func (s *fixture) day(name string, time float32, objects ...cache.SkyObject) {
	s.Moment.Group, s.Moment.Sky = &cache.DayGroup{Name: name, Objects: objects}, new(sky.State)
	s.Moment.Sky.Set(s.Moment.Group, time)
}

func TestWhereSkyObjectsPutTheirParticles(t *testing.T) {
	s, model := stormy(t)
	for properties, want := range map[uint32][2]vec{ // before and after the eye has moved 5 m east
		0:  {{-30, -20, 70}, {-35, -20, 70}}, // 100 m above the landblock's corner, seen from 30 m east, 20 north and 30 up
		4:  {{0, 0, -50}, {-5, 0, -50}},      // 100 m above z = -120, seen from 30
		13: {{0, 0, 100}, {-5, 0, 100}},
	} {
		s.Moment.Eye[0] = 30
		s.day("Rainy", 0.5, cache.SkyObject{Model: model, Properties: properties, EndTime: 1, EndAngle: 180}, cache.SkyObject{Model: post, Properties: 4})
		for _, origin := range want {
			s.run(1)
			if got := s.sky(properties&1 != 0); len(got) != 1 || !near(got[0].Frame.Origin, origin) {
				t.Errorf("properties %d: %+v, not at %v", properties, got, origin)
			}
			if len(s.sky(properties&1 == 0))+len(s.items(spark)) > 0 {
				t.Errorf("properties %d: it is drawn in another pass", properties)
			}
			s.Moment.Eye[0] += 5
		}
	}
}

func TestWhenWeatherIsSeenAndHeard(t *testing.T) {
	s, model := stormy(t)
	s.day("Rainy", 0.5, cache.SkyObject{Model: model, Properties: 2 | 4 | 8, BeginTime: 0.4, EndTime: 0.6})
	check := func(when string, seen, heard int) {
		t.Helper()
		s.heard = nil
		s.run(1)
		if len(s.sky(false)) != seen || len(s.heard) != heard || heard > 0 && s.heard[0].at.Origin != s.Moment.Eye {
			t.Errorf("%s: saw %d and heard %+v", when, len(s.sky(false)), s.heard)
		}
	}
	check("outdoors", 1, 1)
	s.Moment.FogOverride = true
	check("in forced fog", 0, 1)
	s.Moment.FogOverride, s.Moment.EyeCell = false, home.Cell(house)
	check("in a house", 0, 1)
	s.Moment.EyeCell = home.Cell(cave)
	check("underground", 0, 0)
	s.Moment.EyeCell = home.Cell(1)
	check("out again", 1, 1)
	s.Moment.Sky.Set(s.Moment.Group, 0.7)
	check("after its time", 0, 0)
	s.Moment.Sky.Set(s.Moment.Group, 0.5)
	check("in its time again", 1, 1)
	s.day("Sunny", 0.5)
	check("on another day", 0, 0)
	if s.pool.live > 0 {
		t.Error("particles are left behind")
	}
}

func TestAGroupWithoutWeatherObjectsGetsWhatItsNameSays(t *testing.T) {
	s, _ := stormy(t)
	for name, want := range map[string]space.ID{"Light RAIN": RainDrop, "Stormy": RainDrop, "Snowstorm": SnowFlake, "Cloudy": 0} {
		s.day(name, 0, cache.SkyObject{Model: post})
		s.step(1)
		got := s.sky(true)
		switch {
		case want == 0 && len(got) > 0:
			t.Errorf("%v has %v items, want none", name, len(got))
		case want != 0 && (len(got) < 500 || got[0].Mesh != want):
			t.Errorf("%v has %v items, want at least 500 of %v", name, len(got), want)
		case len(s.sky(false)) > 0:
			t.Errorf("%v has items behind the landscape", name)
		}
	}
	s.day("Rain", 0)
	s.Moment.EyeCell = home.Cell(house)
	s.step(1)
	if len(s.sky(true)) > 0 {
		t.Error("it rains indoors")
	}
}

func TestRainFallsThroughTheWorldAndNotWithTheEye(t *testing.T) {
	s, _ := stormy(t)
	s.day("Rain", 0)
	s.Moment.Eye[0] = 191.5
	s.step(0)
	before := s.sky(true)
	s.Moment.Player.Cell, s.Moment.Eye[0] = east.Cell(1), 0.5
	s.step(0.1)
	now := s.sky(true)
	if len(before) == 0 {
		t.Fatal("it is dry")
	}
	for _, item := range before {
		if distance := item.Frame.Origin.Len(); distance > 3 && distance < 6 && !slices.ContainsFunc(now, func(q DrawItem) bool {
			moved := q.Frame.Origin.Sub(item.Frame.Origin)
			return near(vec{moved[0], moved[1], 0}, vec{-1, 0, 0}) && moved[2] < -0.8 && moved[2] > -1.4
		}) {
			t.Fatalf("the drop at %v has not fallen a metre and been passed by one", item.Frame.Origin)
		}
	}
}

func TestTheDemoHasFiresAndAThunderstorm(t *testing.T) {
	w := open(t, baked.World(t, worldtest.Village(t)))
	p, err := w.OnGround(space.Position{Cell: home.Cell(1), Frame: at(96, 96, 0)})
	if err != nil {
		t.Fatal(err)
	}
	storms := 0
	for i := range w.Sky.Groups {
		s, flashes := newFixture(t, w, 1), 0
		s.Moment = FrameState{Player: p, Eye: p.Origin, Group: &w.Sky.Groups[i], Sky: new(sky.State)}
		s.Moment.Sky.Set(s.Moment.Group, 0.5)
		for range 200 {
			s.step(0.1)
			for _, item := range slices.Concat(s.sky(false), s.sky(true)) {
				if item.Mesh != RainDrop && item.Mesh != SnowFlake {
					flashes++
				}
			}
		}
		if flashes > 0 && slices.ContainsFunc(s.heard, func(heard sound) bool { return heard.at.Origin == p.Origin }) {
			storms++
		}
		if s.pool.live < 20 {
			t.Errorf("the village has %d particles", s.pool.live)
		}
	}
	if storms == 0 {
		t.Error("no day group has both lightning and sound")
	}
}
