package panels

import (
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var salvageWindow = toolkit.Window{Name: "Salvage", W: 320, Anchor: toolkit.TopLeft, Offset: toolkit.Point{margin, 100}}

// salvagePanel gathers the items to salvage. Using a salvaging tool opens it.
type salvagePanel struct{ items []wire.ObjectID }

func (p *salvagePanel) remove(id wire.ObjectID) {
	p.items = slices.DeleteFunc(slices.Clone(p.items), func(other wire.ObjectID) bool { return other == id })
}

func (p *salvagePanel) Draw(e *Env) {
	p.items = slices.DeleteFunc(p.items, func(id wire.ObjectID) bool { return e.Client.CheckSalvage(id) != nil })
	items := p.items
	columns := []toolkit.Column{{Title: "Item", Width: toolkit.Flex(1)}, {Title: "Workmanship", Width: 100, Align: toolkit.AlignRight}}
	list := e.List("List", toolkit.List{Count: len(items), Columns: columns, Height: 170, Empty: "Drag items here."}, func(i int) {
		item, _ := e.Client.Item(items[i])
		listedHabits(e, itemRow(e, item, fmt.Sprintf("%.3g", item.Workmanship)), item, salvageWindow.Name, func() { p.remove(item.ID) })
	})
	if d, dropped := toolkit.Drop[DraggedObject](list, nil); dropped {
		e.Refuse(e.Client.CheckSalvage(d.ID))
		p.remove(d.ID)
		p.items = append(p.items, d.ID)
	}
	e.Disabled(len(items) == 0, func() {
		if e.PrimaryButton("Salvage all").Clicked {
			e.Do(client.Salvage{Items: items})
		}
	})
}
