package firstrun

import (
	"fmt"

	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

const (
	dialogWidth = 640
	windowName  = "Start"
	folderField = "Folder"
)

// dialog shows a window in the middle, with the problem at its end.
func (s *Screen) dialog(title, text string, body func()) {
	s.UI.Window(toolkit.Window{Name: windowName, Title: title, W: dialogWidth, Fixed: true}, func() {
		s.UI.Text(text)
		body()
		if s.job == nil {
			s.drawPatches(false)
		}
		s.drawProblem(s.problem)
	})
}

func (s *Screen) drawProblem(problem error) {
	if problem != nil {
		s.UI.RichText(toolkit.Span{Text: chat.Sentence(problem), Color: toolkit.ColorBad})
	}
}

func (s *Screen) drawBack() {
	if s.options.Start && s.UI.Button("Back").Clicked {
		s.problem = nil
		s.backToStart()
	}
}

func (s *Screen) pressedEnter() bool { return s.UI.KeyPressed(toolkit.Chord{Key: toolkit.KeyEnter}) }

func (s *Screen) drawWelcome() {
	const intro = "acplay plays from a cache, which it bakes once from the game's dat files. They are only read.\n"
	text := intro + "Type or paste the folder that holds client_portal.dat, or drag it onto this window."
	if s.found {
		text = intro + "They were found here:"
	}
	s.dialog("Welcome to derethkit", text, func() {
		field := s.UI.Field(folderField, &s.dats, toolkit.Field{Placeholder: "The folder of the dats"})
		field.Focus()
		s.UI.Flow(func() {
			if s.UI.PrimaryButton("Bake these dats and play").Clicked || field.Submitted {
				s.bakeTyped()
			}
			if !s.options.Fixed && s.UI.Button("No dats? Try the demo world, an invented island").Clicked {
				s.bakeDemo()
			}
			s.drawBack()
		})
	})
}

func (s *Screen) drawJob() {
	stage, cancelled := s.job.stage.Load(), false
	share := float32(stage.Done) / float32(max(stage.Total, 1))
	s.dialog("Baking…", "The cache goes to "+s.cache, func() {
		s.UI.Progress("Progress", toolkit.Bar{Fraction: share, Text: fmt.Sprintf("%s, %.0f%%", stage.Stage, 100*share)})
		cancelled = s.UI.Button("Cancel").Clicked
	})
	if cancelled || s.job.finished() {
		s.endJob()
	}
}

func (s *Screen) drawChoice() {
	s.dialog("Which world?", "Enter takes the first. Starting acplay with --dats FOLDER skips this question.", func() {
		s.UI.Row(toolkit.Widths{toolkit.Flex(1)}, func() {
			for i, c := range s.caches {
				if s.UI.Button(c.Source.Dats).Clicked || i == 0 && s.pressedEnter() {
					s.consider(c.Dir, "")
				}
			}
		})
		s.UI.Flow(func() {
			if s.UI.Button("Other dats…").Clicked {
				s.welcome("")
			}
			s.drawBack()
		})
	})
}

func (s *Screen) drawRebake() {
	title := "The cache is out of date"
	text := "It cannot be played until it has been updated from the dats in " + s.dats + "."
	if s.page == damaged {
		title, text = "The cache is damaged", "A rebake from the dats in "+s.dats+" mends it."
	}
	s.dialog(title, text, func() {
		s.UI.Flow(func() {
			if s.UI.PrimaryButton("Rebake and play").Clicked || s.pressedEnter() {
				s.bake(s.dats)
			}
			s.drawBack()
		})
	})
}
