package toolkit_test

import (
	"fmt"
	"strings"
	"testing"

	tk "github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

func TestEditingKeys(t *testing.T) {
	for _, c := range []struct {
		keys []tk.Chord
		want string
	}{
		{[]tk.Chord{{Key: tk.KeyHome}}, "|one twö three"},
		{[]tk.Chord{{Key: tk.KeyHome}, {Key: tk.KeyRight, Mods: tk.Ctrl}}, "one |twö three"},
		{[]tk.Chord{{Key: tk.KeyLeft, Mods: tk.Ctrl}, {Key: tk.KeyLeft}, {Key: tk.KeyBackspace}}, "one tw| three"},
		{[]tk.Chord{{Key: tk.KeyLeft, Mods: tk.Ctrl | tk.Shift}}, "one twö |"},
		{[]tk.Chord{{Key: tk.KeyBackspace, Mods: tk.Ctrl}, {Key: tk.KeyBackspace, Mods: tk.Ctrl}}, "one |"},
		{[]tk.Chord{{Key: tk.KeyHome, Mods: tk.Shift}, {Key: tk.KeyRight}, {Key: tk.KeyDelete}}, "one twö three|"},
		{[]tk.Chord{{Key: tk.KeyHome}, {Key: tk.KeyDelete}, {Key: tk.KeyEnd, Mods: tk.Shift}, {Key: tk.KeyLeft}}, "|ne twö three"},
	} {
		text := "one twö three"
		d, _ := inWindow(t, func(u *tk.UI) { u.Field("F", &text, tk.Field{}) })
		d.Click("W", "F")
		for _, k := range c.keys {
			d.Press(k.Key, k.Mods)
		}
		d.Type("|")
		want(t, fmt.Sprint(c.keys), text, c.want)
		want(t, "keys in the world", count(d.World, tk.KeyDown), 0)
	}
}

func TestSelectingByMouseAndTheClipboard(t *testing.T) {
	text, secret := "one two", "hunter2"
	d, u := inWindow(t, func(u *tk.UI) {
		u.Field("F", &text, tk.Field{MaxLength: 10})
		u.Field("S", &secret, tk.Field{Secret: true})
	})
	box := d.Find("W", "F").Rect
	after := func(s string) tk.Point { return tk.Point{box.X + 7 + u.TextWidth(s, tk.Regular), box.Centre()[1]} }
	d.DragBetween(after("o"), after("one t"))
	d.Command(tk.Copy)
	want(t, "dragged over", d.Clipboard, "ne t")
	d.ClickAt(after("one t"), tk.LeftButton)
	d.Down(tk.LeftButton)
	d.Up(tk.LeftButton)
	d.Command(tk.Cut)
	want(t, "double-clicked", d.Clipboard, "two")
	d.Clipboard = "a\r\nb\x00cdefgh"
	d.Command(tk.Paste)
	want(t, "pasted", text, "one a bcde")

	d.Press(tk.KeyTab, 0)
	d.Clipboard = ""
	d.Command(tk.Copy)
	want(t, "a copied secret", d.Clipboard, "")
	want(t, "the secret is shown", strings.Contains(d.Text("W"), "hunter"), false)
	d.Type("x")
	want(t, "typed after Tab", secret, "x")
	d.Press(tk.KeyTab, tk.Shift)
	d.Type("y")
	want(t, "typed after Shift+Tab", text, "y")
}

func TestAChatLine(t *testing.T) {
	var text string
	var history tk.History
	d, u := inWindow(t, func(u *tk.UI) {
		line := u.Field("Say", &text, tk.Field{History: &history})
		if line.Submitted {
			text = ""
		}
		if u.KeyPressed(tk.Chord{Key: tk.KeyEnter}) {
			line.Focus()
		}
	})
	enter := tk.Event{Kind: tk.KeyDown, Key: tk.KeyEnter}
	d.Frame(enter, tk.Event{Kind: tk.TextInput, Text: "one"}, enter, enter, tk.Event{Kind: tk.TextInput, Text: "two"}, enter)
	want(t, "history", history.Lines, []string{"one", "two"})
	want(t, "WantsKeyboard after sending", u.WantsKeyboard(), false)
	d.Frame(enter)
	d.Type("draft")
	for _, step := range []struct {
		key  tk.Key
		want string
	}{{tk.KeyUpArrow, "two"}, {tk.KeyUpArrow, "one"}, {tk.KeyUpArrow, "one"}, {tk.KeyDownArrow, "two"}, {tk.KeyDownArrow, "draft"}} {
		d.Press(step.key, 0)
		want(t, string(step.key), text, step.want)
	}
	d.Press(tk.KeyEscape, 0)
	d.Press("W", 0)
	want(t, "keys in the world", count(d.World, tk.KeyDown), 1)
}

func TestAFieldThatGoesGivesTheKeyboardBack(t *testing.T) {
	text, shown := "", true
	d, u := inWindow(t, func(u *tk.UI) {
		if shown {
			u.Field("F", &text, tk.Field{})
		}
	})
	d.Click("W", "F")
	want(t, "WantsKeyboard", u.WantsKeyboard(), true)
	shown = false
	d.Frame()
	want(t, "WantsKeyboard afterwards", u.WantsKeyboard(), false)
}

func TestNumber(t *testing.T) {
	value := 50
	d, _ := inWindow(t, func(u *tk.UI) { u.Number("N", &value, 10, 200) })
	d.Fill("W", "N", "1x25")
	want(t, "typed by way of a value that is too small", value, 125)
	d.Press(tk.KeyUpArrow, 0)
	d.WantText("W", "126")
	d.Type("9")
	d.Press(tk.KeyEnter, 0)
	d.WantText("W", "200")
}

func TestKeyButton(t *testing.T) {
	var chord tk.Chord
	d, _ := inWindow(t, func(u *tk.UI) { u.KeyButton("Jump", &chord) })
	d.Click("W", "Jump")
	d.Frame(tk.Event{Kind: tk.KeyDown, Key: tk.KeyCtrl}, tk.Event{Kind: tk.KeyDown, Key: "J", Mods: tk.Ctrl})
	d.WantText("W", "Ctrl+J")
	d.Click("W", "Jump")
	d.Press(tk.KeyEscape, 0)
	d.WantText("W", "Ctrl+J")
	d.Click("W", "Jump")
	d.Press(tk.KeyShift, 0)
	want(t, "a lone modifier", chord, tk.Chord{Key: tk.KeyShift})
	want(t, "keys in the world", count(d.World, tk.KeyDown), 0)
}

func TestADialogTakesAllInput(t *testing.T) {
	u, asking, name := tk.New(), true, ""
	var answers []tk.Answer
	d := uitest.New(t, u, func() {
		u.Window(tk.Window{Name: "W", Anchor: tk.Left}, func() { want(t, "clicked behind", u.Button("B").Clicked, false) })
		if !asking {
			return
		}
		if a := u.Dialog(tk.Dialog{Title: "Name", Cancel: "No", Incomplete: name == ""}, func() { u.Field("F", &name, tk.Field{}) }); a != tk.Unanswered {
			answers, asking = append(answers, a), false
		}
	})
	d.Click("W", "B")
	d.ClickAt(tk.Point{5, 5}, tk.LeftButton)
	d.Press(tk.KeyEnter, 0)
	d.Type("Mira")
	d.Press(tk.KeyEnter, 0)
	asking = true
	d.Frame()
	d.Press(tk.KeyEscape, 0)
	asking = true
	d.Click("Name", "OK")
	want(t, "name", name, "Mira")
	want(t, "answers", answers, []tk.Answer{tk.Accepted, tk.Cancelled, tk.Accepted})
	want(t, "presses in the world", count(d.World, tk.KeyDown)+count(d.World, tk.ButtonDown), 0)
}

func TestScrollback(t *testing.T) {
	log := tk.Log{Limit: 100}
	var links []any
	d, u := inWindow(t, func(u *tk.UI) {
		if link := u.Scrollback("Log", &log, 0).Link; link != nil {
			links = append(links, link)
		}
	})
	add := func(from, to int) {
		for i := from; i < to; i++ {
			log.Add(tk.Span{Text: fmt.Sprint("P", i), Link: i}, tk.Span{Text: " says <b>hi</b>"})
		}
	}
	add(0, 150)
	d.Click("W", "P149")
	d.Scroll("W", "Log", 3)
	before := d.Text("W")
	add(150, 170)
	want(t, "scrolled up, while old messages are dropped", d.Text("W"), before)
	d.Click("W", "Newest")
	add(170, 171)

	from := d.Find("W", "P169").Rect
	d.DragBetween(tk.Point{from.X, from.Y + 5}, d.Centre("W", "P170").Add(tk.Point{250, 0}))
	d.Command(tk.Copy)
	want(t, "copied", d.Clipboard, "P169 says <b>hi</b>\nP170 says <b>hi</b>")
	want(t, "links", links, []any{149})
	want(t, "WantsKeyboard", u.WantsKeyboard(), false)
}

func TestALinkInAParagraph(t *testing.T) {
	var clicked any
	d, _ := inWindow(t, func(u *tk.UI) {
		if link := u.RichText(tk.Span{Text: strings.Repeat("word ", 30)}, tk.Span{Text: "here", Link: 7}).Link; link != nil {
			clicked = link
		}
	})
	d.Click("W", "here")
	want(t, "link", clicked, 7)
}
