package panels

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// drawComponents is the spellbook's tab of components, with those that are carried first.
func drawComponents(e *Env) {
	const mostDesired = 5000
	all := e.Client.Components()
	slices.SortStableFunc(all, func(a, b client.Component) int { return min(b.Carried, 1) - min(a.Carried, 1) })
	widths := toolkit.Widths{24, toolkit.Flex(1), 55, 70}
	right := toolkit.Style{Align: toolkit.AlignRight}
	list := toolkit.List{Count: len(all), RowHeight: 28, Empty: "The cache has no components.", Columns: []toolkit.Column{
		{Title: "Component"}, {Title: "Carried", Width: widths[2], Align: toolkit.AlignRight}, {Title: "Wanted", Width: widths[3], Align: toolkit.AlignRight},
	}}
	e.List("Components", list, func(i int) {
		c := all[i]
		e.Row(widths, func() {
			e.Icon(c.Name, e.Image(c.Icon), 24)
			e.Label(c.Name)
			e.StyledLabel(fmt.Sprint(c.Carried), right)
			e.Disabled(e.IsReplay() || c.Class == 0, func() {
				if e.Number("Wanted "+c.Name, &c.Desired, 0, mostDesired).Changed {
					e.Do(client.SetDesired{Component: c.ID, Amount: c.Desired})
				}
			})
		})
	})
	_, shopping := e.Client.Shop()
	e.Disabled(!shopping || e.IsReplay(), func() {
		if e.Button("Buy what is wanted").Tooltip("At a vendor, stocks up to the wanted amounts, as /fillcomps does").Clicked {
			e.Do(client.FillComponents{})
		}
	})
}
