package panels

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
)

// The labels of the text fields.
const (
	serverField   = "Server"
	accountField  = "Account"
	passwordField = "Password"
	nameField     = "Name"
)

// Lobby is the screens that come before the world.
type Lobby struct {
	login     *client.Login // nil offline
	problem   error
	character client.CreateCharacter
	creating  bool
	screen    string // the title of the last one drawn
}

// Start shows the login screen, or logs in at once if nothing is left to ask.
func (l *Lobby) Start(e *Env, login client.Login) {
	l.login = &login
	if login.Server != "" && login.Account != "" && login.Password != "" {
		l.connect(e)
	}
}

// connect forgets the password, whatever comes of it.
func (l *Lobby) connect(e *Env) {
	login := *l.login
	login.Account = strings.TrimSpace(login.Account)
	if login.Account == "" || login.Password == "" {
		l.problem = errors.New("give an account and its password")
		return
	}
	l.login.Password, l.login.Character = "", ""
	l.do(e, client.Connect{Login: login})
}

func (l *Lobby) do(e *Env, action client.Action) { l.report(e, refusalOf(e.Client.Do(action))) }

// report shows a problem on the screen and in the log.
func (l *Lobby) report(e *Env, problem error) {
	l.problem = problem
	if problem != nil && e.Warn != nil {
		e.Warn(problem)
	}
}

// Problem returns why the last login failed or ended, unless another has begun since.
func (l *Lobby) Problem(e *Env) error {
	if state := e.Client.State(); state == client.Disconnected || state == client.Waiting {
		return l.problem
	}
	return nil
}

func (l *Lobby) follow(e *Env, change client.StateChanged) {
	if l.login == nil {
		return
	}
	l.report(e, change.Err)
	if change.State == client.Playing {
		l.creating = false
	}
}

// Shows reports whether the lobby is in place of the world.
func (l *Lobby) Shows(e *Env) bool {
	state := e.Client.State()
	return l.login != nil && state != client.Playing && state != client.LoggingOff
}

func (l *Lobby) leave(e *Env) {
	if l.screen != "" {
		l.screen = ""
		e.Form.Blur()
	}
}

func (l *Lobby) draw(e *Env) {
	switch state := e.Client.State(); {
	case state == client.Disconnected:
		l.drawLogin(e)
	case state != client.Choosing:
		l.dialog(e, map[client.State]string{client.Waiting: "Trying again soon…", client.Connecting: "Logging in…", client.Entering: "Entering the world…"}[state], 1)
		if e.Form.Button("Cancel") {
			l.do(e, client.Disconnect{})
		}
	case l.creating || len(e.Client.Characters()) == 0:
		l.drawCreation(e)
	default:
		l.drawCharacters(e)
	}
}

// dialog lays out a box of so many rows in the middle, with the problem below them, and reports whether it is new.
func (l *Lobby) dialog(e *Env, title string, rows int) (opened bool) {
	e.Form.Dialog(460, title, "", rows, l.problem)
	opened, l.screen = title != l.screen, title
	if opened {
		e.Form.Blur()
	}
	return opened
}

func (l *Lobby) drawLogin(e *Env) {
	f, login, fields := &e.Form, l.login, []string{serverField, accountField, passwordField}
	if l.dialog(e, "Log in", 4) {
		f.Focus(fields[max(0, slices.Index([]string{login.Server, login.Account, login.Password}, ""))])
	}
	tabbed := strings.HasSuffix(f.Typed, "\t")
	entered := f.TextField(serverField, "127.0.0.1:9000", &login.Server)
	entered = f.TextField(accountField, "", &login.Account) || entered
	entered = f.SecretField(passwordField, &login.Password) || entered
	switch clicked := f.Button("Log in"); {
	case tabbed, entered && f.Focused() != passwordField:
		f.Focus(fields[(slices.Index(fields, f.Focused())+1)%len(fields)])
	case clicked || entered:
		l.connect(e)
	}
}

func (l *Lobby) drawCharacters(e *Env) {
	const mostShown = 20
	f, names := &e.Form, e.Client.Characters()
	names = names[:min(len(names), mostShown)]
	l.dialog(e, "Characters in "+cmp.Or(e.Client.WorldName(), "this world"), len(names)+2)
	for i, name := range names {
		if f.Button(name) || i == 0 && f.Typed == "\n" {
			l.do(e, client.EnterWorld{Name: name})
		}
	}
	if f.Button("New character…") {
		l.creating, l.problem = true, nil
	}
	if f.Button("Log out") {
		l.do(e, client.Disconnect{})
	}
}

func (l *Lobby) drawCreation(e *Env) {
	f, c := &e.Form, &l.character
	menu, err := e.Client.World().CharacterChoices(c.Heritage)
	if err != nil {
		l.problem = err
		l.dialog(e, "New character", 1)
		l.drawBack(e)
		return
	}
	if l.dialog(e, "New character", 7) {
		f.Focus(nameField)
	}
	pickFrom := func(label string, names []string, current string) string {
		return names[f.Choice(label, names, max(0, slices.Index(names, current)))]
	}
	entered := f.TextField(nameField, "", &c.Name)
	heritage := pickFrom("Heritage", menu.Heritages, c.Heritage)
	c.Gender, c.Template, c.Town = pickFrom("Gender", menu.Genders, c.Gender), pickFrom("Template", menu.Templates, c.Template), pickFrom("Town", menu.Towns, c.Town)
	if heritage != c.Heritage {
		*c = client.CreateCharacter{Name: c.Name, Heritage: heritage}
	}
	if f.Button("Create and enter") || entered {
		l.creating = true
		l.do(e, *c)
	}
	l.drawBack(e)
}

func (l *Lobby) drawBack(e *Env) {
	if !e.Form.Button("Back") {
		return
	}
	l.creating, l.problem = false, nil
	if len(e.Client.Characters()) == 0 {
		l.do(e, client.Disconnect{})
	}
}
