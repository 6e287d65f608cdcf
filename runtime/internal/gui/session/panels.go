package session

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/settings"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// helpRows lists the keys as they are bound now.
func (s *Session) helpRows() (rows [][2]string) {
	for _, d := range controls.Actions() {
		if keys := s.Keys.Bindings.Describe(d.Action); keys != "" && d.Applies(s.Game.Served()) {
			rows = append(rows, [2]string{d.Text, keys})
		}
	}
	return append(rows, [2]string{"Zoom", "Wheel"}, [2]string{"Close a panel", "Escape"})
}

// drawHelp takes as many columns as the window's height calls for.
func (s *Session) drawHelp() {
	c, rows := &s.Canvas, s.helpRows()
	fitting := max(1, int((c.H-3*margin)/ui.LineHeight))
	count := max(2, (len(rows)+fitting-1)/fitting)
	columns := slices.Collect(slices.Chunk(rows, (len(rows)+count-1)/count))
	var width float32
	for _, column := range columns {
		width += s.measure(column).W
	}
	x, y := max(0, (c.W-width)/2), max(0, (c.H-s.measure(columns[0]).H)/2)
	for _, column := range columns {
		s.table(x, y, append(column, make([][2]string, len(columns[0])-len(column))...))
		x += s.measure(column).W
	}
}

const (
	settingsWidth = 380
	worldRows     = 3 // of the settings panel, below those that are saved
	flyCamera     = "fly"
)

func (s *Session) drawSettings() {
	f := &s.form
	fields := slices.DeleteFunc(s.Settings.Fields(), func(field settings.Field) bool {
		return !slices.Contains([]string{"camera", "view", "sound"}, field.Section)
	})
	rows := 1 + len(fields)
	if !s.Game.Served() {
		rows += worldRows
	}
	box := ui.Rect{X: max(0, f.W-settingsWidth-margin), Y: margin, W: settingsWidth, H: float32(rows)*ui.RowHeight + 2*margin}
	f.Fill(box, ui.Colors().Panel)
	f.Text(box.X+margin, box.Y+margin, "Settings", ui.Colors().Accent)
	f.Row = ui.Rect{X: box.X + margin, Y: box.Y + margin + ui.RowHeight, W: box.W - 2*margin}
	for _, field := range fields {
		switch {
		case field.Number != nil:
			f.Slider(field.Label, field.Number, field.Min, field.Max, field.Step)
		case field.Flag != nil:
			f.Checkbox(field.Label, field.Flag)
		case field.Word == (*string)(&s.Settings.Camera) && !s.Game.Served():
			s.chooseCamera(field)
		default:
			*field.Word = s.choose(field.Label, field.Words, *field.Word)
		}
	}
	if !s.Game.Served() {
		s.drawWorldRows()
	}
}

func (s *Session) choose(label string, words []string, current string) string {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = spoken(word)
	}
	return words[s.form.Choice(label, names, slices.Index(words, current))]
}

// chooseCamera offers flying among the cameras, though it is not saved as one.
func (s *Session) chooseCamera(field settings.Field) {
	current := *field.Word
	if s.Game.Flying {
		current = flyCamera
	}
	chosen := s.choose(field.Label, append(field.Words, flyCamera), current)
	s.toggleFly = (chosen == flyCamera) != s.Game.Flying
	if chosen != flyCamera {
		*field.Word = chosen
	}
}

func (s *Session) drawWorldRows() {
	f, g := &s.form, s.Game
	_, _, now := g.Clock.Date()
	if time := float64(now); f.Slider("Time of day", &time, 0, 0.999, 0.001) {
		g.SetTime(time)
	}

	groups, forced := []string{"the day's own"}, 0
	for i, group := range g.World.Sky.Groups {
		groups = append(groups, fmt.Sprint(i, " ", group.Name))
	}
	if index := g.ForcedGroup(); index != nil {
		forced = *index + 1
	}
	if chosen := f.Choice("Day group", groups, forced); chosen == 0 && forced != 0 {
		g.ForceGroup(nil)
	} else if chosen != forced {
		g.ForceGroup(new(chosen - 1))
	}

	if f.TextField("Go to", "A9B4, 42.1N 33.6E, /loc", &s.place) {
		place, err := space.ParsePlace(s.place)
		if err == nil {
			err = s.inside.Teleport(place)
		}
		s.Complain(err)
		if err == nil {
			s.place = ""
			f.Blur()
		}
	}
}
