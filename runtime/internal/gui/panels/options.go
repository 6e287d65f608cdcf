package panels

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

var optionsWindow = toolkit.Window{Name: "Options", W: 600, H: 450, Resizable: true, MinW: 420, MinH: 220}

// OptionsPage is a panel that adds a tab to the options.
type OptionsPage interface {
	OptionsTab() string
	DrawInOptions(e *Env)
}

// options is the window of the settings.
type options struct {
	tab   int
	keys  keysPage
	world worldPage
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
		pages = append(pages, optionsPage{"World", o.world.draw})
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

// numberOption is a row for a number among the settings.
type numberOption struct {
	label, tip string
	value      *float64
	text       func(float64) string
	geometric  bool // equal steps of the slider multiply it equally
}

func percent(v float64) string { return fmt.Sprintf("%.0f%%", 100*v) }

func kilometres(landblocks float64) string {
	return strconv.FormatFloat(math.Round(landblocks*space.BlockSize/100)/10, 'f', 1, 64) + " km"
}

func formatted(format string) func(float64) string {
	return func(v float64) string { return fmt.Sprintf(format, v) }
}

// drawNumber takes the limits from the settings' own description.
func drawNumber(e *Env, o numberOption) {
	fields := e.Settings.Fields()
	field := fields[slices.IndexFunc(fields, func(f settings.Field) bool { return f.Number == o.value })]
	e.Row(optionColumns, func() {
		e.Label(o.label).Tooltip(o.tip)
		if o.geometric {
			geometricSlider(e, o.label, field)
		} else {
			e.Slider(o.label, o.value, toolkit.Range{Min: field.Min, Max: field.Max, Step: field.Step})
		}
		e.StyledLabel(o.text(*o.value), mutedRight)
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

// choice is one of a setting's values, with its name for the player.
type choice[T comparable] struct {
	value T
	name  string
}

func drawChoice[T comparable](e *Env, label string, value *T, choices []choice[T]) {
	chosen, names := 0, make([]string, len(choices))
	for i, c := range choices {
		names[i] = c.name
		if c.value == *value {
			chosen = i
		}
	}
	e.Row(optionColumns[:2], func() {
		e.Label(label)
		if e.Choice(label, &chosen, names...).Changed {
			*value = choices[chosen].value
		}
	})
}

func drawGraphics(e *Env) {
	s := &e.Settings
	e.Heading("Distance")
	drawNumber(e, numberOption{"Land", "How far the land is drawn", &s.Distance, kilometres, true})
	drawNumber(e, numberOption{"Trees and buildings", "How far they are drawn. They reach no farther than the land", &s.ObjectDistance, kilometres, true})
	drawNumber(e, numberOption{"Fine detail", "How far objects keep their detail. 100% is the game's own", &s.DetailDistance, percent, true})
	drawChoice(e, "Fog", &s.Fog, []choice[settings.Fog]{{settings.FogByDistance, "As far off as the land"}, {settings.FogBySky, "As near as in the game"}})
	drawChoice(e, "Textures, from the next start", &s.Textures, []choice[settings.Textures]{
		{settings.BestTextures, "Best"}, {settings.ReducedTextures, "Smaller, to save memory"},
	})
	e.Heading("Display")
	e.Checkbox("Full screen", &s.FullScreen)
	e.Checkbox("Keep in step with the display (vsync)", &s.VSync)
	e.Disabled(s.VSync, func() {
		drawNumber(e, numberOption{"Frame limit", "Applies without vsync", &s.FrameCap, formatted("%.0f a second"), true})
	})
	drawNumber(e, numberOption{"In the background", "The frame limit while another window has the keyboard", &s.BackgroundRate, formatted("%.0f a second"), true})
}

func drawSound(e *Env) {
	s := &e.Settings
	e.Heading("Volume")
	drawNumber(e, numberOption{"All sound", "", &s.Volume, percent, false})
	drawNumber(e, numberOption{"Effects", "Steps, blows, spells and doors", &s.EffectsVolume, percent, false})
	drawNumber(e, numberOption{"Surroundings", "Wind, water and wildlife", &s.AmbientVolume, percent, false})
}

func drawCamera(e *Env) {
	s, t := &e.Settings, &e.Settings.Tuning
	e.Heading("View")
	drawChoice(e, "Camera", &s.Camera, []choice[camera.Kind]{
		{camera.Chase, "Chase, as in the game"}, {camera.Follow, "Follow rigidly"}, {camera.FirstPerson, "First person"}, {camera.Orbit, "Orbit freely"},
	})
	drawChoice(e, "Looks the way that you", &t.Source, []choice[camera.Source]{{camera.Facing, "Face"}, {camera.Velocity, "Move"}})
	e.Checkbox("Tilt with the slope", &t.AlignToSlope)
	e.Checkbox("Keep out of walls", &t.Collide)
	e.Checkbox("Swing aside in melee, to show the foe", &s.AsideInMelee)
	drawNumber(e, numberOption{"Keeps up with you", "How quickly the chase camera follows", &t.EyeStiffness, percent, false})
	drawNumber(e, numberOption{"Turns after you", "How quickly the chase camera aims", &t.LookStiffness, percent, false})
	drawNumber(e, numberOption{"Speed of the camera keys", "", &t.AdjustSpeed, formatted("%.0f"), false})
	e.Heading("Mouse")
	drawNumber(e, numberOption{"Sensitivity", "", &s.ChaseMouse, formatted("%.2g"), true})
	drawNumber(e, numberOption{"When orbiting", "", &s.OrbitMouse, formatted("%.2g"), true})
	drawNumber(e, numberOption{"When flying", "", &s.FlyMouse, formatted("%.2g"), true})
	drawNumber(e, numberOption{"Smoothing", "Movements within this time are smoothed together", &t.FilterWindow, formatted("%.2f s"), false})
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
		e.StyledLabel(percent(size), mutedRight)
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
