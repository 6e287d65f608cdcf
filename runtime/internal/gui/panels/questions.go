package panels

import (
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var questionWindow = toolkit.Window{Name: "Question", W: 340, Anchor: toolkit.Centre, Offset: toolkit.Point{0, -60}}

// questionPanel shows the oldest of the game's questions. Another player can cause one at any moment, so it is not
// modal, and no key says yes.
type questionPanel struct {
	window gameWindow
	shown  int
}

func (p *questionPanel) Draw(e *Env) {
	var q client.Question
	if open := e.Client.Questions(); len(open) > 0 {
		q = open[0]
	}
	if q.ID != p.shown {
		*p = questionPanel{shown: q.ID}
	}
	p.window.show(e, questionWindow, q.ID != 0, client.Answer{Question: q.ID}, func() {
		e.Scope(q.ID, func() {
			e.Text(q.Text)
			e.Disabled(e.IsReplay(), func() { drawAnswers(e, q) })
		})
	})
}

func drawAnswers(e *Env, q client.Question) {
	e.Row(toolkit.Widths{toolkit.Flex(1), 70, 70}, func() {
		e.Space(0)
		if e.PrimaryButton("Yes").Clicked {
			e.Do(client.Answer{Question: q.ID, Yes: true})
		}
		if e.Button("No").Clicked {
			e.Do(client.Answer{Question: q.ID})
		}
	})
}
