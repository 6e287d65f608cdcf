package panels

import (
	"fmt"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// powerBar shows the power of the next blow, in combat.
type powerBar struct{}

func (powerBar) DrawInToolbar(e *Env) {
	combat := e.Client.Combat()
	if combat.Mode == client.ModePeace {
		return
	}
	text := fmt.Sprintf("Power %.0f%%", 100*combat.Power)
	if combat.Attacking {
		text = fmt.Sprintf("Attacking with %.0f%% power", 100*combat.Power)
	}
	e.Progress("Power", toolkit.Bar{Fraction: combat.Power, Text: text})
}
