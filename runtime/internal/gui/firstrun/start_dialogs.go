package firstrun

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// question is a dialog over the start page.
type question struct {
	kind       questionKind
	text, name string
	shown      bool
	problem    error
}

type questionKind int

const (
	adding questionKind = iota + 1
	importing
	removing
)

func (s *Screen) drawQuestion() {
	form := s.start.form
	switch s.start.asking.kind {
	case adding:
		s.ask(toolkit.Dialog{Title: "Add a server", Accept: "Add"}, s.addServer, func(q *question) toolkit.Response {
			address := s.UI.Field("Address", &q.text, toolkit.Field{Placeholder: "Its address, such as play.example.org:9000"})
			s.UI.Field("Name", &q.name, toolkit.Field{Placeholder: "A name for it, if you like", MaxLength: 64})
			return address
		})
	case importing:
		const text = "Give the community's Servers.xml, or ThwargLauncher's UserServerList.xml."
		accept := func(q *question) { s.importServers(install.Path(q.text)) }
		s.ask(toolkit.Dialog{Title: "Import servers", Text: text, Accept: "Import"}, accept, func(q *question) toolkit.Response {
			return s.UI.Field("File", &q.text, toolkit.Field{Placeholder: "The file's path"})
		})
	case removing:
		text := fmt.Sprintf("Forget %s, with the names of your accounts there?", form.address)
		s.ask(toolkit.Dialog{Title: "Remove a server", Text: text, Accept: "Remove"}, s.removeServer, nil)
	}
}

// ask shows a dialog until it is cancelled, or accepted without a problem. Fields returns the one that has the keyboard
// at first, and may be nil.
func (s *Screen) ask(dialog toolkit.Dialog, accept func(*question), fields func(*question) toolkit.Response) {
	q := &s.start.asking
	dialog.Cancel, dialog.Incomplete = "Cancel", fields != nil && strings.TrimSpace(q.text) == ""
	answer := s.UI.Dialog(dialog, func() {
		if fields == nil {
			return
		}
		first := fields(q)
		if !q.shown {
			first.Focus()
		}
		q.shown = true
		s.drawProblem(q.problem)
	})
	if answer == toolkit.Accepted {
		accept(q)
	}
	switch {
	case answer == toolkit.Accepted && s.problem != nil && fields != nil:
		q.problem, q.shown, s.problem = s.problem, false, nil
	case answer != toolkit.Unanswered:
		*q = question{}
	}
}

func (s *Screen) addServer(q *question) {
	added := s.changeServers(func(l *servers.List) error {
		if err := l.Remember(q.text, "", ""); err != nil {
			return err
		}
		server := l.Find(q.text)
		server.Name = cmp.Or(strings.TrimSpace(q.name), server.Name)
		return nil
	})
	if added {
		s.start.search = ""
		s.start.selectServer(s.start.list.Find(q.text))
	}
}

func (s *Screen) removeServer(*question) {
	removed := s.changeServers(func(l *servers.List) error {
		l.Remove(s.start.form.address)
		return nil
	})
	if removed {
		s.start.form = loginForm{}
	}
}

func (s *Screen) importServers(path string) {
	var result servers.Imported
	saved := s.changeServers(func(l *servers.List) (err error) {
		result, err = l.Import(path)
		return err
	})
	if !saved {
		return
	}
	s.start.news = fmt.Sprintf("%s: %d added, %d already known.", filepath.Base(path), result.Added, result.Updated)
	if len(result.Skipped) > 0 {
		s.start.news += fmt.Sprintf(" %d left out, such as %v.", len(result.Skipped), result.Skipped[0])
	}
}
