package panels

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var optionsWindow = toolkit.Window{Name: "Options", W: 600, H: 450, Resizable: true, MinW: 420, MinH: 220}

// OptionsPage is a panel that adds a tab to the options.
type OptionsPage interface {
	OptionsTab() string
	DrawInOptions(e *Env)
}

// options is the window of the settings, and offline of the world's time and place.
type options struct {
	tab   int
	keys  keysPage
	place string  // being typed
	scale float64 // while its slider is held, since the slider would move away under the pointer
}

type optionsPage struct {
	name string
	draw func(*Env)
}

func (o *options) Draw(e *Env) {
	pages := []optionsPage{{"Graphics", drawGraphics}, {"Sound", drawSound}, {"Camera", drawCamera}, {"Interface", o.drawInterface}, {"Keys", o.keys.draw}}
	each(e, func(p OptionsPage) { pages = append(pages, optionsPage{p.OptionsTab(), p.DrawInOptions}) })
	if !e.IsOnline() {
		pages = append(pages, optionsPage{"World", o.drawWorld})
	}
	var names []string
	for _, page := range pages {
		names = append(names, page.name)
	}
	o.tab = min(o.tab, len(pages)-1)
	e.Tabs(&o.tab, names...)
	page := pages[o.tab]
	e.Scroll(page.name+" page", 0, func() { page.draw(e) })
}

var optionColumns = toolkit.Widths{190, toolkit.Flex(1), 92}

// option is a row for a number among the settings.
type option struct {
	label, tip string
	value      *float64
	text       func(float64) string
	geometric  bool // equal steps of the slider multiply it equally
}

func percent(v float64) string { return fmt.Sprintf("%.0f%%", 100*v) }

func metres(landblocks float64) string {
	return strconv.FormatFloat(math.Round(landblocks*space.BlockSize/100)/10, 'f', 1, 64) + " km"
}

func formatted(format string) func(float64) string {
	return func(v float64) string { return fmt.Sprintf(format, v) }
}

// drawOption takes the limits from the settings' own description.
func drawOption(e *Env, o option) {
	fields := e.Settings.Fields()
	field := fields[slices.IndexFunc(fields, func(f settings.Field) bool { return f.Number == o.value })]
	e.Row(optionColumns, func() {
		e.Label(o.label).Tooltip(o.tip)
		if o.geometric {
			geometricSlider(e, o.label, field)
		} else {
			e.Slider(o.label, o.value, toolkit.Range{Min: field.Min, Max: field.Max, Step: field.Step})
		}
		e.StyledLabel(o.text(*o.value), toolkit.Style{Color: toolkit.ColorMuted, Align: toolkit.AlignRight})
	})
}

func geometricSlider(e *Env, name string, f settings.Field) {
	exponent := math.Log(*f.Number)
	if !e.Slider(name, &exponent, toolkit.Range{Min: math.Log(f.Min), Max: math.Log(f.Max)}).Changed {
		return
	}
	value := math.Exp(exponent)
	if f.Step > 0 {
		value = math.Round(value/f.Step) * f.Step
	}
	*f.Number = min(max(value, f.Min), f.Max)
}

// drawChoice is a row that sets a word. Each choice is a word and what the player sees of it.
func drawChoice[T ~string](e *Env, label string, value *T, choices ...[2]string) {
	chosen, names := 0, make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice[1]
		if choice[0] == string(*value) {
			chosen = i
		}
	}
	e.Row(optionColumns[:2], func() {
		e.Label(label)
		if e.Choice(label, &chosen, names...).Changed {
			*value = T(choices[chosen][0])
		}
	})
}

func drawGraphics(e *Env) {
	s := &e.Settings
	e.Heading("Distance")
	drawOption(e, option{"Land", "How far the land is drawn", &s.Distance, metres, true})
	drawOption(e, option{"Trees and buildings", "How far they are drawn. They reach no farther than the land", &s.ObjectDistance, metres, true})
	drawOption(e, option{"Fine detail", "How far objects keep their detail. 100% is the game's own", &s.DetailDistance, percent, true})
	drawChoice(e, "Fog", &s.Fog, [2]string{string(settings.FogByDistance), "As far off as the land"}, [2]string{string(settings.FogBySky), "As near as in the game"})
	drawChoice(e, "Textures, from the next start", &s.Textures,
		[2]string{string(settings.BestTextures), "Best"}, [2]string{string(settings.ReducedTextures), "Smaller, to save memory"})
	e.Heading("Display")
	e.Checkbox("Full screen", &s.FullScreen)
	e.Checkbox("Keep in step with the display (vsync)", &s.VSync)
	e.Disabled(s.VSync, func() {
		drawOption(e, option{"Frame limit", "Applies without vsync", &s.FrameCap, formatted("%.0f a second"), true})
	})
	drawOption(e, option{"In the background", "The frame limit while another window has the keyboard", &s.BackgroundRate, formatted("%.0f a second"), true})
}

func drawSound(e *Env) {
	s := &e.Settings
	e.Heading("Volume")
	drawOption(e, option{"All sound", "", &s.Volume, percent, false})
	drawOption(e, option{"Effects", "Steps, blows, spells and doors", &s.EffectsVolume, percent, false})
	drawOption(e, option{"Surroundings", "Wind, water and wildlife", &s.AmbientVolume, percent, false})
}

func drawCamera(e *Env) {
	s, t := &e.Settings, &e.Settings.Tuning
	e.Heading("View")
	drawChoice(e, "Camera", &s.Camera,
		[2]string{"chase", "Chase, as in the game"}, [2]string{"follow", "Follow rigidly"}, [2]string{"first_person", "First person"}, [2]string{"orbit", "Orbit freely"})
	drawChoice(e, "Looks the way that you", &t.Source, [2]string{"facing", "Face"}, [2]string{"velocity", "Move"})
	e.Checkbox("Tilt with the slope", &t.AlignToSlope)
	e.Checkbox("Keep out of walls", &t.Collide)
	e.Checkbox("Swing aside in melee, to show the foe", &s.AsideInMelee)
	drawOption(e, option{"Keeps up with you", "How quickly the chase camera follows", &t.EyeStiffness, percent, false})
	drawOption(e, option{"Turns after you", "How quickly the chase camera aims", &t.LookStiffness, percent, false})
	drawOption(e, option{"Speed of the camera keys", "", &t.AdjustSpeed, formatted("%.0f"), false})
	e.Heading("Mouse")
	drawOption(e, option{"Sensitivity", "", &s.ChaseMouse, formatted("%.2g"), true})
	drawOption(e, option{"When orbiting", "", &s.OrbitMouse, formatted("%.2g"), true})
	drawOption(e, option{"When flying", "", &s.FlyMouse, formatted("%.2g"), true})
	drawOption(e, option{"Smoothing", "Movements within this time are smoothed together", &t.FilterWindow, formatted("%.2f s"), false})
}

func (o *options) drawInterface(e *Env) {
	s := &e.Settings
	e.Heading("Windows")
	e.Row(optionColumns, func() {
		e.Label("Size").Tooltip("Of text and windows, on top of the display's own scale")
		size := s.TextScale
		if o.scale != 0 {
			size = o.scale
		}
		slider := e.Slider("Size", &size, toolkit.Range{Min: 0.75, Max: 3, Step: 0.05})
		o.scale = 0
		if slider.Submitted {
			s.TextScale = size
		} else if slider.Held {
			o.scale = size
		}
		e.StyledLabel(percent(size), toolkit.Style{Color: toolkit.ColorMuted, Align: toolkit.AlignRight})
	})
	e.Checkbox("Lock the windows in their places", &s.LockWindows)
	if e.Button("Put the windows back").Tooltip("Where they were at first").Clicked {
		e.SetPlacements(nil)
	}
	e.Heading("World")
	e.Checkbox("Show names over creatures and portals", &s.Names)
	e.Heading("Chat")
	e.Checkbox("Show the time of each line", &s.Timestamps)
	e.Checkbox("Keep a log", &s.ChatLog).Tooltip("A file for each character and day, in " + logFolder(e))
}

func (o *options) drawWorld(e *Env) {
	weather := e.Client.Weather()
	e.Heading("Sky")
	e.Row(optionColumns, func() {
		time := float64(weather.Time)
		e.Label("Time of day")
		if e.Slider("Time of day", &time, toolkit.Range{Max: 0.999, Step: 0.001}).Changed {
			e.Do(client.SetTime{Time: time})
		}
		minutes := int(time * 24 * 60)
		e.StyledLabel(fmt.Sprintf("%02d:%02d", minutes/60, minutes%60), toolkit.Style{Color: toolkit.ColorMuted, Align: toolkit.AlignRight})
	})
	e.Row(optionColumns[:2], func() {
		e.Label("Weather")
		drawDayGroups(e, weather)
	})
	e.Heading("Travel")
	if flying := e.Client.Player().Flying; e.Checkbox("Fly", &flying).Changed {
		e.Do(client.Fly{On: flying})
	}
	e.Row(optionColumns[:2], func() {
		e.Label("Go to")
		if e.Field("Go to", &o.place, toolkit.Field{Placeholder: "A9B4, 42.1N 33.6E or a /loc line"}).Submitted && strings.TrimSpace(o.place) != "" {
			o.travel(e)
		}
	})
}

func drawDayGroups(e *Env, weather client.Weather) {
	groups, chosen := []string{"The day's own"}, 0
	for i, name := range e.Client.World().DayGroups() {
		groups = append(groups, fmt.Sprint(i, " ", name))
	}
	if weather.Forced {
		chosen = weather.DayGroup + 1
	}
	switch {
	case !e.Choice("Weather", &chosen, groups...).Changed:
	case chosen == 0:
		e.Do(client.SetDayGroup{})
	default:
		e.Do(client.SetDayGroup{Group: new(chosen - 1)})
	}
}

func (o *options) travel(e *Env) {
	place, err := space.ParsePlace(o.place)
	e.Refuse(err)
	if err == nil && e.Do(client.Teleport{Place: place}).Err() == nil {
		o.place = ""
	}
}
