package panels

import (
	"cmp"
	"time"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

func drawTitles(e *Env) {
	titles := e.Client.Titles()
	if len(titles) == 0 {
		e.hint("You have earned no title yet.")
		return
	}
	e.hint("Click the title that others are to see.")
	for _, title := range titles {
		if e.Item(toolkit.Item{Name: title.Name, Selected: title.Shown}).Clicked {
			e.Do(client.ShowTitle{Title: title.ID})
		}
	}
}

func drawContracts(e *Env) {
	e.KeepRefreshing() // their times run down
	contracts := e.Client.Contracts()
	if len(contracts) == 0 {
		e.hint("Use a contract to keep track of its quest here.")
	}
	for _, contract := range contracts {
		e.Heading(contract.Name)
		e.Text(contract.Description)
		if contract.Contact != "" {
			e.placeLine("See "+contract.Contact, contract.ContactAt)
		}
		if contract.Area != nil {
			e.placeLine("It takes place", contract.Area)
		}
		e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
			e.StyledLabel(contractStatus(contract), toolkit.Style{Color: toolkit.ColorGood})
			if e.Button("Abandon").Clicked {
				e.Confirm("Abandon the contract", "Stop keeping track of "+contract.Name+"?", "Abandon", func() {
					e.Do(client.AbandonContract{Contract: contract.ID})
				})
			}
		})
	}
}

func contractStatus(c client.Contract) string {
	status := cmp.Or(c.Progress, map[string]string{"available": "Not begun", "in_progress": "Under way", "done": "Done"}[c.Stage])
	if c.TimeLeft > 0 {
		status += "; " + c.TimeLeft.Round(time.Second).String() + " left"
	}
	if c.RepeatsIn > 0 {
		status += "; again in " + c.RepeatsIn.Round(time.Second).String()
	}
	return status
}
