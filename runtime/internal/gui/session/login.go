package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/net/online"
	"github.com/derethkit/derethkit/runtime/internal/rules/chargen"
)

// The labels of the text fields.
const (
	serverField   = "Server"
	accountField  = "Account"
	passwordField = "Password"
	nameField     = "Name"
)

// lobby is the screens that come before the world.
type lobby struct {
	login    *client.Login // nil offline
	problem  error
	tables   *chargen.Tables
	choices  chargen.Choices
	creating bool
	screen   string // the title of the last one drawn
}

// connect forgets the password, whatever comes of it.
func (s *Session) connect() {
	l := *s.login
	s.login.Password, s.login.Character = "", ""
	l.Account = strings.TrimSpace(l.Account)
	if l.Account == "" || l.Password == "" {
		s.login.Password, s.problem = l.Password, errors.New("give an account and its password")
		return
	}
	s.report(s.client.Connect(context.Background(), l))
}

// report shows a problem on the screen and in the log.
func (s *Session) report(problem error) {
	s.problem = problem
	if problem != nil && s.warn != nil {
		s.warn(problem)
	}
}

// Problem returns why the last login failed or ended, unless another has begun since.
func (s *Session) Problem() error {
	if s.Online == nil || s.Online.State == online.Ended {
		return s.problem
	}
	return nil
}

func (s *Session) follow(e client.StateChanged) {
	if s.login == nil {
		return
	}
	s.autorun = false
	s.report(e.Err)
	if e.State == client.Playing {
		s.creating = false
	}
}

func (s *Session) inLobby() bool { return s.login != nil && (s.Online == nil || !s.Online.InWorld()) }

func (s *Session) drawLobby() {
	switch o := s.Online; {
	case s.client.State() == client.Waiting:
		s.dialog("Trying again soon…", 0)
	case s.client.State() == client.Connecting && (o == nil || o.State == online.Ended):
		s.dialog("Looking up the server…", 0)
	case o == nil || o.State == online.Ended:
		s.drawLogin()
	case o.State != online.Choosing:
		s.dialog(map[online.State]string{online.Connecting: "Logging in…", online.Creating: "Making the character…", online.Entering: "Entering the world…"}[o.State], 1)
		if s.form.Button("Cancel") {
			o.Close()
		}
	case s.creating || len(o.Characters) == 0:
		s.drawCreation()
	default:
		s.drawCharacters()
	}
}

// dialog lays out a box of so many rows in the middle, with the problem below them, and reports whether it is new.
func (s *Session) dialog(title string, rows int) (opened bool) {
	f := &s.form
	f.Dialog(460, title, "", rows, s.problem)
	opened, s.screen = title != s.screen, title
	if opened {
		f.Blur()
	}
	return opened
}

func (s *Session) drawLogin() {
	f, l, fields := &s.form, s.login, []string{serverField, accountField, passwordField}
	if s.dialog("Log in", 4) {
		f.Focus(fields[max(0, slices.Index([]string{l.Server, l.Account, l.Password}, ""))])
	}
	tabbed := strings.HasSuffix(f.Typed, "\t")
	entered := f.TextField(serverField, "127.0.0.1:9000", &l.Server)
	entered = f.TextField(accountField, "", &l.Account) || entered
	entered = f.SecretField(passwordField, &l.Password) || entered
	switch clicked := f.Button("Log in"); {
	case tabbed, entered && f.Focused() != passwordField:
		f.Focus(fields[(slices.Index(fields, f.Focused())+1)%len(fields)])
	case clicked || entered:
		s.connect()
	}
}

func (s *Session) drawCharacters() {
	const mostShown = 20
	f, o := &s.form, s.Online
	characters := o.Characters[:min(len(o.Characters), mostShown)]
	s.dialog("Characters in "+cmp.Or(o.World, "this world"), len(characters)+2)
	for i, c := range characters {
		if f.Button(c.Name) || i == 0 && f.Typed == "\n" {
			s.report(s.client.Enter(c.Name))
		}
	}
	if f.Button("New character…") {
		s.creating, s.problem = true, nil
	}
	if f.Button("Log out") {
		o.Close()
	}
}

func (s *Session) drawCreation() {
	f, o, c := &s.form, s.Online, &s.choices
	if s.tables == nil {
		s.tables, s.problem = chargen.Load(s.Game.World.Cache)
		if s.tables == nil {
			s.dialog("New character", 1)
			s.drawBack()
			return
		}
		s.problem = o.Problem
	}
	if s.dialog("New character", 7) {
		f.Focus(nameField)
	}
	entered := f.TextField(nameField, "", &c.Name)
	if heritage := f.Choice("Heritage", s.tables.Menu(0).Heritages, c.Heritage); heritage != c.Heritage {
		*c = chargen.Choices{Name: c.Name, Heritage: heritage}
	}
	menu := s.tables.Menu(c.Heritage)
	c.Gender, c.Template, c.Town = f.Choice("Gender", menu.Genders, c.Gender), f.Choice("Template", menu.Templates, c.Template), f.Choice("Town", menu.Towns, c.Town)
	if f.Button("Create and enter") || entered {
		s.creating = true
		s.report(o.Create(s.tables, *c))
	}
	s.drawBack()
}

func (s *Session) drawBack() {
	if s.form.Button("Back") {
		s.creating, s.problem = false, nil
		if len(s.Online.Characters) == 0 {
			s.Online.Close()
		}
	}
}
