package panels

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var characterWindow = toolkit.Window{
	Name: "Character", W: 350, H: 500, MinW: 310, MinH: 360, Resizable: true, Anchor: toolkit.TopLeft, Offset: toolkit.Point{vitalsWindow.W + 2*margin, 70},
}

// characterSheet shows the level, the attributes and the skills, and raises them.
type characterSheet struct {
	tab    int
	chosen string // the name of a stat
}

const attributesTab, skillsTab = 0, 1

// TakeKey opens the window at the skills.
func (s *characterSheet) TakeKey(e *Env, action controls.Action) bool {
	switch {
	case action != controls.Skills:
		return false
	case e.IsOpen(characterWindow.Name) && s.tab == skillsTab:
		e.Close(characterWindow.Name)
	default:
		s.tab = skillsTab
		e.Open(characterWindow.Name)
	}
	return true
}

func (s *characterSheet) Draw(e *Env) {
	sheet := e.Client.Sheet()
	drawLevel(e, sheet.Progress)
	e.Tabs(&s.tab, "Attributes", "Skills")
	stats := slices.Concat(sheet.Attributes, sheet.Vitals)
	if s.tab == skillsTab {
		stats = slices.DeleteFunc(sheet.Skills, func(skill client.Stat) bool { return skill.Training == wire.TrainingInactive })
	}
	e.Scope(s.tab, func() { s.drawList(e, stats) })

	i := slices.IndexFunc(stats, func(stat client.Stat) bool { return stat.Name == s.chosen })
	if i < 0 {
		e.StyledLabel("Choose a line to raise it.", muted)
		e.Space(toolkit.ControlHeight)
		return
	}
	e.StyledLabel(describeStat(stats[i]), muted)
	e.Disabled(e.IsReplay(), func() { drawRaiseButtons(e, stats[i], sheet.Progress) })
}

func drawLevel(e *Env, p client.Progress) {
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
		e.StyledLabel(e.Client.Player().Name, boldAccent)
		e.StyledLabel(fmt.Sprint("Level ", p.Level), toolkit.Style{Font: toolkit.Bold})
	})
	bar := toolkit.Bar{Fraction: 1, Text: humanize.Comma(p.Experience) + " experience"}
	if p.LevelTo > p.LevelFrom {
		bar.Fraction = float32(p.Experience-p.LevelFrom) / float32(p.LevelTo-p.LevelFrom)
		bar.Text = fmt.Sprintf("%s to level %d", humanize.Comma(max(0, p.LevelTo-p.Experience)), p.Level+1)
	}
	e.Progress("Experience", bar).Tooltip(humanize.Comma(p.Experience) + " experience in all")
	rows := [][2]string{{"Unspent", humanize.Comma(p.Unspent)}, {"Skill credits", fmt.Sprint(p.SkillCredits)}}
	if p.Luminance > 0 {
		rows = append(rows, [2]string{"Luminance", humanize.Comma(p.Luminance)})
	}
	e.Table(rows)
	if p.Vitae < 1 {
		e.RichText(toolkit.Span{Text: describeVitae(p), Color: toolkit.ColorBad})
	}
	if at, died := e.Client.Corpse(); died {
		drawCorpse(e, at)
	}
}

func describeVitae(p client.Progress) string {
	return fmt.Sprintf("Vitae lowers your vitals and skills by %.0f%%. %s experience wins back 1%%.", 100*(1-p.Vitae), humanize.Comma(p.VitaeDebt))
}

func drawCorpse(e *Env, at space.Position) {
	place := space.Place{Position: at, Exact: true}
	where := toolkit.Span{Text: place.MapCoordinates(), Color: toolkit.ColorAccent, Link: place}
	if at.Cell.Indoors() {
		where = toolkit.Span{Text: "room " + at.Cell.String()}
	}
	if e.RichText(toolkit.Span{Text: "You last died at ", Color: toolkit.ColorMuted}, where).Link != nil {
		e.ShowPlace(place)
	}
}

func (s *characterSheet) drawList(e *Env, stats []client.Stat) {
	type line struct {
		heading string
		stat    client.Stat
	}
	var lines []line
	for i, stat := range stats {
		if stat.Kind == client.StatSkill && (i == 0 || stat.Training != stats[i-1].Training) {
			lines = append(lines, line{heading: trainingName(stat.Training)})
		}
		lines = append(lines, line{stat: stat})
	}
	columns := []toolkit.Column{{Title: "Name"}, {Title: "Level", Width: 50, Align: toolkit.AlignRight}, {Title: "Next", Width: 95, Align: toolkit.AlignRight}}
	e.List("Stats", toolkit.List{Count: len(lines), Columns: columns, Empty: "The server has not sent these."}, func(i int) {
		stat := lines[i].stat
		if lines[i].heading != "" {
			e.StyledLabel(" "+lines[i].heading, boldAccent)
			return
		}
		row := toolkit.Item{Name: stat.Name, Cells: []string{fmt.Sprint(stat.Current), nextPrice(stat)}, Icon: e.Image(stat.Icon), Selected: stat.Name == s.chosen}
		if stat.Enchanted > 0 {
			row.Color = toolkit.ColorGood
		} else if stat.Enchanted < 0 {
			row.Color = toolkit.ColorBad
		}
		if e.Item(row).Tooltip(stat.Description).Clicked {
			s.chosen = stat.Name
		}
	})
}

func trainingName(t wire.Training) string {
	return [...]string{"Unused", "Untrained", "Trained", "Specialized"}[min(t, wire.TrainingSpecialized)]
}

func nextPrice(stat client.Stat) string {
	switch {
	case stat.Training == wire.TrainingUntrained:
		return fmt.Sprintf("%d credits", stat.TrainCost)
	case stat.NextCost == 0:
		return "–"
	}
	return humanize.Comma(stat.NextCost)
}

func describeStat(stat client.Stat) string {
	text := fmt.Sprintf("%s: base %d", stat.Name, stat.Base)
	if stat.Current != stat.Base {
		text += fmt.Sprintf(", now %d", stat.Current)
	}
	return text + fmt.Sprintf(", %d bought", stat.Ranks)
}

func drawRaiseButtons(e *Env, stat client.Stat, p client.Progress) {
	button := func(label, tooltip string, possible bool) (clicked bool) {
		e.Disabled(!possible, func() { clicked = e.Button(label).Tooltip(tooltip).Clicked })
		return clicked
	}
	if stat.Training == wire.TrainingUntrained {
		if button("Train", nextPrice(stat), stat.TrainCost <= p.SkillCredits) {
			question := fmt.Sprintf("Spend %d of your %d credits on %s?", stat.TrainCost, p.SkillCredits, stat.Name)
			e.Confirm("Train", question, "Train", func() { e.Do(client.Train{Skill: stat.Name}) })
		}
		return
	}
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Flex(1), toolkit.Flex(1)}, func() {
		if button("+1", humanize.Comma(stat.NextCost)+" experience", stat.Affordable > 0) {
			e.Do(client.Raise{Stat: stat.Name, Ranks: 1})
		}
		if button("+10", humanize.Comma(stat.TenCost)+" experience", stat.Affordable > 0 && stat.TenCost <= p.Unspent) {
			e.Do(client.Raise{Stat: stat.Name, Ranks: 10})
		}
		if button("Most", fmt.Sprintf("Your experience buys %d", stat.Affordable), stat.Affordable > 0) {
			question := fmt.Sprintf("Raise %s by %d? That is as far as your experience goes.", stat.Name, stat.Affordable)
			e.Confirm("Raise", question, "Raise", func() { e.Do(client.Raise{Stat: stat.Name, Ranks: stat.Affordable}) })
		}
	})
}
