package panels

import (
	"cmp"
	"slices"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

var examineWindow = toolkit.Window{Name: "Examine", W: 400, H: 410, Resizable: true, MinW: 260, MinH: 160, Anchor: toolkit.Top, Offset: toolkit.Point{0, 84}}

// examiner shows the appraisal of what the player has examined, beside that of what it would replace. While it is open
// it follows the selection.
type examiner struct {
	object, worn wire.ObjectID
	request      *client.Request
	inscription  string
}

func (x *examiner) isWaiting() bool { return x.request != nil && !x.request.Done() }

func (x *examiner) Examine(e *Env, object wire.ObjectID) {
	x.ask(e, object)
	e.Open(examineWindow.Name)
}

func (x *examiner) ask(e *Env, object wire.ObjectID) {
	*x = examiner{object: object, request: e.Do(client.Examine{Object: object})}
	if replaced := e.Client.Replaces(object); len(replaced) > 0 {
		x.worn = replaced[0].ID
		e.Do(client.Examine{Object: x.worn})
	}
}

func (x *examiner) Hear(e *Env, event client.Event) {
	switch event := event.(type) {
	case client.Selection:
		if event.Object != 0 && event.Object != x.object && event.Object == e.Client.Selection().Object && e.IsOpen(examineWindow.Name) && e.canPoint() {
			x.ask(e, event.Object)
		}
	case client.Appraisal:
		if event.Object == x.object {
			x.inscription = event.Value("Inscription")
		}
	case client.StateChanged:
		e.Close(examineWindow.Name)
	}
}

func (x *examiner) Draw(e *Env) {
	seen, known := e.Client.Appraisal(x.object)
	if !known {
		if x.isWaiting() {
			e.StyledLabel("Examining…", muted)
		} else {
			e.StyledLabel("Right-click something to examine it.", muted)
		}
		return
	}
	item, _ := e.Client.Item(x.object)
	e.Row(toolkit.Widths{toolkit.Fit, toolkit.Flex(1)}, func() {
		e.Icon("Icon", e.Image(item.Icon), toolkit.IconSize)
		e.StyledLabel(cmp.Or(item.Label(), seen.Name), boldAccent)
	})
	if !seen.Success {
		e.StyledLabel("You fail to learn more.", muted)
	}
	worn, compares := e.Client.Appraisal(x.worn)
	if compares && item.Slots == 0 {
		drawComparison(e, seen, worn)
	} else {
		drawAppraisal(e, seen)
	}
	for _, line := range seen.Lines {
		if line.Label == "" {
			e.Text(line.Value)
		}
	}
	if e.Client.CanInscribe(x.object) && e.Field("Inscribe", &x.inscription, toolkit.Field{Placeholder: "Write an inscription, and press Enter"}).Submitted {
		e.Do(client.Inscribe{Item: x.object, Text: x.inscription})
	}
}

func drawAppraisalValue(e *Env, line client.AppraisalLine) {
	color := toolkit.ColorText
	if line.Change > 0 {
		color = toolkit.ColorGood
	} else if line.Change < 0 {
		color = toolkit.ColorBad
	}
	e.RichText(toolkit.Span{Text: line.Value, Color: color})
}

func labelledLines(a client.Appraisal) []client.AppraisalLine {
	return slices.DeleteFunc(slices.Clone(a.Lines), func(line client.AppraisalLine) bool { return line.Label == "" })
}

func drawAppraisal(e *Env, seen client.Appraisal) {
	e.Row(toolkit.Widths{130, toolkit.Flex(1)}, func() {
		for _, line := range labelledLines(seen) {
			e.RichText(toolkit.Span{Text: line.Label, Color: toolkit.ColorMuted})
			drawAppraisalValue(e, line)
		}
	})
}

// drawComparison pairs the lines by their labels.
func drawComparison(e *Env, seen, worn client.Appraisal) {
	others, none := labelledLines(worn), client.AppraisalLine{Value: "–"}
	row := func(label string, own, other client.AppraisalLine) {
		e.RichText(toolkit.Span{Text: label, Color: toolkit.ColorMuted})
		drawAppraisalValue(e, own)
		drawAppraisalValue(e, other)
	}
	e.Row(toolkit.Widths{100, toolkit.Flex(1), toolkit.Flex(1)}, func() {
		e.Space(0)
		e.StyledLabel("This", toolkit.Style{Font: toolkit.Bold})
		e.StyledLabel("Worn: "+worn.Name, toolkit.Style{Font: toolkit.Bold}).Tooltip(worn.Name)
		for _, line := range labelledLines(seen) {
			other := none
			if i := slices.IndexFunc(others, func(o client.AppraisalLine) bool { return o.Label == line.Label }); i >= 0 {
				other = others[i]
				others = slices.Delete(others, i, i+1)
			}
			row(line.Label, line, other)
		}
		for _, other := range others {
			row(other.Label, none, other)
		}
	})
}
