package sky

import (
	"fmt"
	"math"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/exact"
)

// retailDayLength stands in for a calendar that gives none.
const retailDayLength = 7620

// Clock is the time in the world.
type Clock struct {
	Calendar *cache.Calendar
	Ticks    float64 // seconds of server time
}

func (c Clock) dayLength() float64 {
	if length := float64(c.Calendar.DayLength); length >= 1 && exact.Finite(length) {
		return length
	}
	return retailDayLength
}

func (c Clock) zero() float64 {
	if exact.Abs(c.Calendar.ZeroTimeOfYear) < 1e12 {
		return c.Calendar.ZeroTimeOfYear
	}
	return 0
}

// Date returns the year, the day of the year from 0, and the fraction of the day from midnight.
func (c Clock) Date() (year, day int, time float32) {
	days := (c.Ticks + c.zero()) / c.dayLength()
	whole, perYear := math.Floor(days), max(1, int(c.Calendar.DaysPerYear))
	return int(c.Calendar.ZeroYear) + int(whole)/perYear, int(whole) % perYear, float32(days - whole)
}

// SetTo moves the clock to a fraction of one of the calendar's first days.
func (c *Clock) SetTo(day int, time float64) { c.Ticks = (float64(day)+time)*c.dayLength() - c.zero() }

// CheckTime refuses what is not a fraction of the day.
func CheckTime(time float64) error {
	if !(time >= 0 && time <= 1) {
		return fmt.Errorf("%v is not a time of day; give a fraction from 0 (midnight) through 0.5 (noon) to 1", time)
	}
	return nil
}

// SetTime moves the clock to another fraction of the same day.
func (c *Clock) SetTime(time float64) { c.SetTo(int((c.Ticks+c.zero())/c.dayLength()), time) }

// String gives the date and the time as the game does, such as "Seedsow 24, 116 P.Y., Midsong".
func (c Clock) String() string {
	year, day, time := c.Date()
	month, first, slot := "Day", 0, fmt.Sprintf("%.3f", time)
	for _, season := range c.Calendar.Seasons {
		if int(season.Start) <= day {
			month, first = season.Name, int(season.Start)
		}
	}
	for _, part := range c.Calendar.TimesOfDay {
		if part.Start <= time {
			slot = part.Name
		}
	}
	return fmt.Sprintf("%s %d, %d %s, %s", month, day-first+1, year, c.Calendar.YearSpec, slot)
}
