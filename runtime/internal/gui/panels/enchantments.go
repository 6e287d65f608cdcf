package panels

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var enchantmentsWindow = toolkit.Window{
	Name: "Enchantments", W: 330, H: 300, MinW: 260, MinH: 160, Resizable: true, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, 160},
}

// enchantmentsByUrgency puts vitae and harm first, then what ends soonest, and last what a stronger spell surpasses.
func enchantmentsByUrgency(e *Env) []client.Enchantment {
	rank := func(s client.Enchantment) int {
		switch {
		case s.Kind == client.EnchantmentVitae:
			return 0
		case s.Surpassed:
			return 4
		case s.Kind == client.EnchantmentHarmful:
			return 1
		case s.Permanent:
			return 3
		}
		return 2
	}
	all := e.Client.Enchantments()
	slices.SortStableFunc(all, func(a, b client.Enchantment) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Left, b.Left)) })
	return all
}

// drawEnchantmentStrip shows the most urgent under the vitals. A click opens the whole list.
func drawEnchantmentStrip(e *Env) {
	const most = 4
	all := slices.DeleteFunc(enchantmentsByUrgency(e), func(s client.Enchantment) bool { return s.Surpassed })
	if len(all) == 0 {
		return
	}
	window := toolkit.Window{Name: "Indicators", Frame: toolkit.Bare, W: vitalsWindow.W + 2*margin, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, 100}}
	e.Window(window, func() {
		e.Flow(func() {
			clicked := false
			for _, s := range all[:min(most, len(all))] {
				slot := e.Slot(toolkit.Item{Name: s.Name, Icon: e.Image(s.Icon), Badge: shortTimeLeft(s)})
				clicked = slot.TooltipWith(func() { describeEnchantment(e, s) }).Clicked || clicked
			}
			if len(all) > most {
				clicked = e.Slot(toolkit.Item{Name: "More", Badge: fmt.Sprint("+", len(all)-most)}).Tooltip("All enchantments").Clicked || clicked
			}
			if clicked {
				e.Open(enchantmentsWindow.Name)
			}
		})
	})
}

func drawEnchantments(e *Env) {
	all := enchantmentsByUrgency(e)
	columns := []toolkit.Column{{Title: "Name"}, {Title: "Time left", Width: 80, Align: toolkit.AlignRight}}
	e.List("Enchantments", toolkit.List{Count: len(all), Columns: columns, RowHeight: 28, Empty: "No spell is on you."}, func(i int) {
		s := all[i]
		row := toolkit.Item{Name: s.Name, Cells: []string{timeLeft(s)}, Icon: e.Image(s.Icon)}
		switch {
		case s.Surpassed:
			row.Color, row.Badge = toolkit.ColorMuted, "surpassed"
		case s.Kind == client.EnchantmentHarmful || s.Kind == client.EnchantmentVitae:
			row.Color = toolkit.ColorBad
		}
		e.Item(row).TooltipWith(func() { describeEnchantment(e, s) })
	})
}

func describeEnchantment(e *Env, s client.Enchantment) {
	e.StyledLabel(s.Name, toolkit.Style{Font: toolkit.Bold})
	if s.Kind == client.EnchantmentVitae {
		e.Text(describeVitae(e.Client.Progress()))
		return
	}
	if spell, _ := e.Client.Spell(s.Spell); spell.Description != "" {
		e.Text(spell.Description)
	}
	if s.Surpassed {
		e.StyledLabel("A stronger one counts in its place.", muted)
	}
	if !s.Permanent {
		e.StyledLabel(timeLeft(s)+" left", muted)
	}
}

func timeLeft(s client.Enchantment) string {
	if s.Permanent {
		return shortTimeLeft(s)
	}
	return clockTime(s.Left)
}

// clockTime writes a duration as 4:05 or 1:04:05, rounded up.
func clockTime(d time.Duration) string {
	seconds := int((d + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// shortTimeLeft fits on an icon.
func shortTimeLeft(s client.Enchantment) string {
	switch {
	case s.Kind == client.EnchantmentVitae:
		return fmt.Sprintf("%.0f%%", 100*(s.StatValue-1))
	case s.Permanent:
		return ""
	case s.Left >= 2*time.Hour:
		return fmt.Sprintf("%dh", s.Left/time.Hour)
	case s.Left >= time.Minute:
		return fmt.Sprintf("%dm", s.Left/time.Minute)
	}
	return fmt.Sprintf("%ds", s.Left/time.Second)
}
