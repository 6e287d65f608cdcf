package panels

import (
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var containerWindow = toolkit.Window{Name: "Container", W: 266, Anchor: toolkit.Left, Offset: toolkit.Point{margin, -40}}

// containerPanel shows the open chest or corpse.
type containerPanel struct {
	window gameWindow
	packs  packView
}

func (p *containerPanel) Draw(e *Env) {
	const columns, mostRows, pitch = 6, 4, toolkit.SlotSize + 2
	open, present := e.Client.Container()
	window := containerWindow
	window.Title = open.Name
	p.window.show(e, window, present, client.CloseContainer{}, func() {
		outer, _ := e.Client.Item(open.Object)
		rows := min((slotCount(open.Capacity, open.Items)+columns-1)/columns, mostRows)
		p.packs.draw(e, window.Name, outer, open.Contents, float32(rows*pitch+7))
		e.Disabled(len(open.All()) == 0 || e.IsReplay(), func() {
			if e.PrimaryButton("Take all").Clicked {
				e.Do(client.TakeAll{})
			}
		})
	})
}
