package client

import (
	"cmp"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/sim/sky"
)

// Weather is the game's date, and the sky that goes with it.
type Weather struct {
	Year     int
	Day      int     `help:"from 0 in each year"`
	Time     float32 `help:"the fraction of the day, with noon at 0.5"`
	Date     string  `help:"all three in words"`
	DayGroup int     `help:"the number of the sky"`
	Sky      string  `help:"its name"`
	Forced   bool    `help:"every day has that sky"`
}

// Weather returns the game's date and sky.
func (c *Client) Weather() Weather {
	w := c.weather.Weather
	year, day, time := w.Clock.Date()
	return Weather{year, day, time, w.Clock.String(), w.GroupIndex, w.Group.Name, w.Forced != nil}
}

// DayGroups returns the names of the skies, by their numbers.
func (w *World) DayGroups() (names []string) {
	for _, group := range w.inner.Sky.Groups {
		names = append(names, group.Name)
	}
	return names
}

type weather struct {
	base
	*sky.Weather
}

func (w *weather) start(o Options) error {
	const lateMorning = 0.42
	inner, time := w.c.world.inner, *cmp.Or(o.Time, new(lateMorning))
	if err := sky.CheckTime(time); err != nil {
		return err
	}
	w.Weather = sky.NewWeather(inner.Calendar, inner.Sky.Groups, time)
	return w.force(o.DayGroup)
}

// changeWorld takes the sky of the client's new world, at the same time.
func (w *weather) changeWorld() {
	inner, before := w.c.world.inner, w.Weather
	w.Weather = sky.NewWeather(inner.Calendar, inner.Sky.Groups, 0)
	w.Clock.Ticks, w.Fog = before.Clock.Ticks, before.Fog
	w.Update()
}

func (w *weather) force(group *int) error {
	if group != nil {
		if _, err := w.c.world.inner.DayGroup(*group); err != nil {
			return err
		}
		group = new(*group)
	}
	w.Forced = group
	w.Update()
	return nil
}

func (w *weather) reset() { w.Fog, w.Forced = 0, nil }

func (w *weather) received(message wire.Message) {
	if m, ok := message.(*wire.AdminEnvirons); ok && m.Change < wire.EnvironRoar { // the others are sounds
		w.Fog = sky.Override(m.Change)
	}
}

func (w *weather) advance(dt time.Duration) {
	w.Clock.Ticks += dt.Seconds()
	w.AlwaysDay = w.c.options.now.AlwaysDay
	w.Update()
}

// SetTime moves the offline clock to another time of the same day.
type SetTime struct {
	Time float64 `help:"the fraction of the day, with noon at 0.5"`
}

func (a SetTime) start(c *Client, r *Request) error {
	if err := sky.CheckTime(a.Time); err != nil {
		return invalidError{err}
	}
	if err := c.requireOffline(); err != nil {
		return err
	}
	c.weather.Clock.SetTime(a.Time)
	c.weather.Update()
	r.complete()
	return nil
}

// SetDayGroup gives every offline day one sky, or with nil each its own.
type SetDayGroup struct {
	Group *int `api:",optional" help:"the number of the sky; by default each day's own"`
}

func (a SetDayGroup) start(c *Client, r *Request) error {
	if err := c.requireOffline(); err != nil {
		return err
	}
	if err := c.weather.force(a.Group); err != nil {
		return err
	}
	r.complete()
	return nil
}

func weatherAPI() []Entry {
	return []Entry{
		action("set_time", "Offline, moves the clock to another time of the day.", SetTime{}, RateMove),
		action("set_day_group", "Offline, gives every day one sky.", SetDayGroup{}, RateMove),
		getter("weather", "The game's date and sky.", (*Client).Weather),
	}
}
