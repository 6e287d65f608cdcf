package panels

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

const (
	keptLines  = 2000
	narrowChat = 290 // points
)

// Chat is the chat window.
type Chat struct {
	lines   []heardLine
	heard   int // lines, with those that are no longer kept
	logs    [len(chatTabs)]toolkit.Log
	tab     int
	narrow  bool    // too narrow for the tabs
	stamped bool    // the logs have timestamps
	until   float64 // offline, the window shows until then

	draft            string
	history          toolkit.History
	typing, mustType bool
	lastTeller       string
}

type heardLine struct {
	client.Chat
	at         time.Time
	fromPlayer bool // who is not the player
}

// tellTo is the link on a player's name.
type tellTo string

// Hear implements Hearer.
func (w *Chat) Hear(e *Env, event client.Event) {
	switch event := event.(type) {
	case client.Chat:
		w.add(e, event)
	case client.StateChanged:
		if e.IsReplay() && event.State == client.Connecting {
			w.clear(e) // after a seek, it is about to be said again
		}
	}
}

func (w *Chat) add(e *Env, said client.Chat) {
	const lingers = 10 // seconds
	sender, inSight := e.Client.Object(said.Sender)
	line := heardLine{said, time.Now(), said.From != "" && said.From != e.Client.Player().Name && (!inSight || sender.Kind == client.KindPlayer)}
	w.lines = append(w.lines[max(0, len(w.lines)+1-keptLines):], line)
	w.heard++
	w.show(e, line)
	if said.Kind == client.ChatTell && line.fromPlayer {
		w.lastTeller = said.From
	} else if said.Kind == client.ChatTell && inSight {
		w.lastTeller = "" // a townsman, whom the client's own /reply reaches
	}
	if said.Kind != client.ChatNotice {
		w.until = e.Now + lingers
	} else if !e.Seeking {
		e.notices.add(said.Line, noticeColor(said), e.Now, noticeTime)
	}
}

func (w *Chat) show(e *Env, line heardLine) {
	spans, kind := line.spans(w.stamped), chatKindOf(line.Chat)
	for i, tab := range chatTabs {
		if kind.showsIn(e, tab) {
			w.logs[i].Add(spans...)
		}
	}
}

// refill shows the lines anew, after a change of what is shown of them.
func (w *Chat) refill(e *Env) {
	w.stamped = e.Settings.Timestamps
	for i := range w.logs {
		w.logs[i].Clear()
	}
	for _, line := range w.lines {
		w.show(e, line)
	}
}

func (w *Chat) clear(e *Env) {
	w.lines = nil
	w.refill(e)
}

var coordinates = regexp.MustCompile(`(?i)\b\d{1,3}(\.\d+)? ?[ns],? *\d{1,3}(\.\d+)? ?[ew]\b`)

// spans makes links of the sender's name and of coordinates.
func (l heardLine) spans(stamped bool) (spans []toolkit.Span) {
	color, rest := chatColor(l.Chat), l.Line
	add := func(text string, link any) { spans = append(spans, toolkit.Span{Text: text, Color: color, Link: link}) }
	if stamped {
		spans = append(spans, toolkit.Span{Text: l.at.Format("15:04 "), Color: toolkit.ColorMuted})
	}
	if before, after, found := strings.Cut(rest, l.From); found && l.fromPlayer {
		add(before, nil)
		add(l.From, tellTo(l.From))
		rest = after
	}
	done := 0
	for _, match := range coordinates.FindAllStringIndex(rest, -1) {
		if place, err := space.ParsePlace(rest[match[0]:match[1]]); err == nil {
			add(rest[done:match[0]], nil)
			add(rest[match[0]:match[1]], place)
			done = match[1]
		}
	}
	add(rest[done:], nil)
	return spans
}

// Compose gives the chat the keyboard. A text, such as "/tell Wren, ", replaces what was typed.
func (w *Chat) Compose(text string) {
	w.mustType = true
	if text != "" {
		w.draft = text
	}
}

// TakeKey implements KeyTaker.
func (w *Chat) TakeKey(_ *Env, action controls.Action) bool {
	const page = 5 // lines
	switch action {
	case controls.Chat:
		w.Compose("")
	case controls.OlderChat:
		w.logs[w.tab].ScrollUp(page)
	case controls.NewerChat:
		w.logs[w.tab].ScrollUp(-page)
	default:
		return false
	}
	return true
}

// Draw keeps the chat out of the way of a player who is alone.
func (w *Chat) Draw(e *Env) {
	screen := e.Screen()
	window := toolkit.Window{
		Name: "Chat", Frame: toolkit.Panel, Anchor: toolkit.BottomLeft, Offset: toolkit.Point{margin, -margin}, Resizable: true, MinW: 200, MinH: 130,
		Lazy: !w.mustType,
	}
	if window.Lazy {
		window.Revision = e.revision + w.heard
	}
	window.W, window.H = max(window.MinW, min(480, screen.W-toolbarWidth-3*margin)), max(window.MinH, min(210, screen.H*0.3))
	if !e.IsOnline() && !w.typing && !w.mustType && e.Now >= w.until {
		e.Reserve(window)
		return
	}
	if w.stamped != e.Settings.Timestamps {
		w.refill(e)
	}
	shown := e.Window(window, func() {
		e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
			if w.narrow {
				e.Choice("Tab", &w.tab, chatTabs[:]...)
			} else {
				e.Tabs(&w.tab, chatTabs[:]...)
			}
			e.MenuButton("Show", func() { w.drawMenu(e) })
		})
		switch link := e.Scrollback("Messages", &w.logs[w.tab], 0).Link.(type) {
		case tellTo:
			w.Compose("/tell " + string(link) + ", ")
		case space.Place:
			e.ShowPlace(link)
		}
		w.drawField(e)
	})
	if shown.Rect.Empty() { // its picture was kept
		return
	}
	w.narrow = shown.Rect.W < narrowChat
	if shown.Rect.Contains(e.Pointer()) && e.WantsPointer() {
		w.until = max(w.until, e.Now+1)
	}
}

func (w *Chat) drawMenu(e *Env) {
	tab := chatTabs[w.tab]
	for _, k := range chatKinds {
		shows := k.showsIn(e, tab)
		if e.MenuCheck(k.label, &shows).Changed {
			e.Layout.SetChatFilter(tab, string(k.kind), shows)
			w.refill(e)
		}
	}
	e.Separator()
	e.MenuCheck("Timestamps", &e.Settings.Timestamps)
	if e.MenuItem("Clear").Clicked {
		w.clear(e)
	}
}

func (w *Chat) drawField(e *Env) {
	field := e.Field("Say", &w.draft, toolkit.Field{Placeholder: e.WithKey("Chat", controls.Chat) + "; /? lists the commands", History: &w.history})
	if w.mustType {
		field.Focus()
	}
	w.typing, w.mustType = field.Focused(), false
	if field.Changed && w.lastTeller != "" && slices.Contains([]string{"/r ", "/reply "}, strings.ToLower(w.draft)) {
		w.draft = "/tell " + w.lastTeller + ", " // so that a tell that comes meanwhile does not get the answer
	}
	if !field.Submitted {
		return
	}
	line := w.draft
	w.draft = ""
	if last := len(w.history.Lines) - 1; last >= 0 {
		w.history.Lines[last] = withoutPasswords(w.history.Lines[last])
	}
	w.logs[w.tab].ScrollToEnd()
	e.Do(client.EnterLine{Line: line})
}
