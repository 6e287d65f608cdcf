package sky

import "github.com/derethkit/derethkit/internal/cache"

// Weather is the clock, and the sky that goes with it.
type Weather struct {
	Clock  Clock
	Forced *int     // the day group that every day gets, or nil for each day's own
	Fog    Override // a server's
	// AlwaysDay lights the world as at noon, while the sky and the fog keep the time.
	AlwaysDay bool

	// Update sets the rest.
	GroupIndex int
	Group      *cache.DayGroup
	State      State
	Fogged     bool // whether Fog is in force

	groups []cache.DayGroup
	noon   State
}

// NewWeather starts at a fraction of a day of the first group, which is a sunny one in the game's dats.
func NewWeather(calendar *cache.Calendar, groups []cache.DayGroup, time float64) *Weather {
	const daysToTry = 1000
	w := &Weather{Clock: Clock{Calendar: calendar}, Group: new(cache.DayGroup), groups: groups}
	for day := range daysToTry {
		w.Clock.SetTo(day, time)
		if w.groupOfToday() == 0 {
			break
		}
	}
	w.Update()
	return w
}

func (w *Weather) groupOfToday() int {
	year, day, _ := w.Clock.Date()
	return GroupOf(w.Clock.Calendar, len(w.groups), year, day)
}

// Update makes the sky follow the clock, the forced group and the fog.
func (w *Weather) Update() {
	w.GroupIndex = w.groupOfToday()
	if w.Forced != nil {
		w.GroupIndex = *w.Forced
	}
	if w.GroupIndex < len(w.groups) { // a Region may have no sky
		w.Group = &w.groups[w.GroupIndex]
	}
	_, _, time := w.Clock.Date()
	w.State.Set(w.Group, time)
	w.Fogged = w.Fog.Apply(&w.State)
	if w.AlwaysDay {
		w.noon.Set(w.Group, 0.5)
		w.State.Sun, w.State.SunColor = w.noon.Sun, w.noon.SunColor
		w.State.Ambient, w.State.AmbientColor = w.noon.Ambient, w.noon.AmbientColor
	}
}
