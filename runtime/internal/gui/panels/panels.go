package panels

import (
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/controls"
	"github.com/derethkit/derethkit/runtime/internal/gui/ui"
)

// Set is all of the panels.
type Set struct {
	Lobby  Lobby
	Chat   Chat
	Labels Labels
	Debug  Debug
	// Open is controls.Help, controls.Settings or none.
	Open controls.Action

	options options
}

// Hear takes one of the client's events.
func (s *Set) Hear(e *Env, event client.Event) {
	switch event := event.(type) {
	case client.Chat:
		s.Chat.add(event, e.Now)
	case client.StateChanged:
		s.Lobby.follow(e, event)
		if _, replaying := e.Client.Playback(); replaying && event.State == client.Connecting {
			s.Chat = Chat{} // after a seek, it is about to be said again
		}
	}
}

// Draw fills the canvas, and lets the panels act on the pointer.
func (s *Set) Draw(e *Env) {
	inLobby := s.Lobby.Shows(e)
	showsChat := !inLobby && s.Chat.shows(e)
	if inLobby {
		s.Lobby.draw(e)
	} else {
		s.drawPlay(e)
	}
	if showsChat {
		s.Chat.draw(e)
	}
	s.Debug.draw(e, showsChat)
	switch s.Open {
	case controls.Help:
		drawHelp(e)
	case controls.Settings:
		s.options.draw(e)
	}
	bottom := e.Canvas.H - margin
	if showsChat {
		bottom = chatBox(e).Y - margin
	}
	e.draw(&e.Canvas, bottom)
}

func (s *Set) drawPlay(e *Env) {
	s.Lobby.leave(e)
	drawMarkers(e)
	if e.isOnline() {
		objects := e.Client.Objects()
		if e.Client.Player().InPortalSpace {
			e.Canvas.Fill(ui.Rect{W: e.Canvas.W, H: e.Canvas.H}, ui.Color{30, 8, 60, 235})
		} else {
			s.Labels.draw(e, objects)
		}
		drawVitals(e)
		drawRadar(e, objects)
		drawTarget(e)
		drawBanner(e)
	}
	drawJumpPower(e)
	drawPanels(e)
	drawTimeBar(e)
}
