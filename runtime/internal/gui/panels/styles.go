package panels

import (
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

var (
	mutedRight = toolkit.Style{Color: toolkit.ColorMuted, Align: toolkit.AlignRight}
	boldAccent = toolkit.Style{Font: toolkit.Bold, Color: toolkit.ColorAccent}
)

// drawProblem shows an error as a sentence in red, unless it is nil.
func drawProblem(e *Env, problem error) {
	if problem != nil {
		e.RichText(toolkit.Span{Text: chat.Sentence(problem), Color: toolkit.ColorBad})
	}
}
