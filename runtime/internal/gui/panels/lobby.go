package panels

import (
	"cmp"
	"errors"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// The labels of the text fields.
const (
	serverField   = "Server"
	accountField  = "Account"
	passwordField = "Password"
)

// Lobby is the screens that come before the world.
type Lobby struct {
	login    *client.Login // nil offline
	servers  knownServers
	problem  error
	creation creation
	deletion deletion
	creating bool
	screen   string // the title of the last one drawn
}

// Start shows the login screen, or logs in at once if nothing is left to ask.
func (l *Lobby) Start(e *Env, login client.Login, serversFile string) {
	source, _ := install.SourceOf(e.Client.Scene().World.Cache.Dir()) // a cache that does not say has no dats to remember
	l.login, l.servers = &login, knownServers{file: serversFile, dats: source.Dats, chosenFor: login.Server}
	if login.Server != "" && login.Account != "" && login.Password != "" {
		l.connect(e)
	}
}

// connect logs in. It forgets the password once that is sent, whatever the server answers.
func (l *Lobby) connect(e *Env) {
	login := *l.login
	login.Account = strings.TrimSpace(login.Account)
	if login.Account == "" || login.Password == "" {
		l.problem = errors.New("give an account and its password")
		return
	}
	if err := l.servers.checkDats(login.Server); err != nil {
		l.report(e, err)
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

// Hear implements Hearer.
func (l *Lobby) Hear(e *Env, event client.Event) {
	if _, changed := event.(client.WorldChanged); changed {
		l.creation = creation{} // its choices were those of the other world
	}
	change, is := event.(client.StateChanged)
	if !is || l.login == nil {
		return
	}
	l.report(e, change.Err)
	if change.State == client.Choosing || change.State == client.Entering {
		e.Complain(l.servers.remember(*l.login))
	}
	if change.State == client.Playing {
		l.creating, l.screen, l.creation = false, "", creation{}
	}
}

// Shows reports whether the lobby is in place of the world.
func (l *Lobby) Shows(e *Env) bool {
	state := e.Client.State()
	return l.login != nil && state != client.Playing && state != client.LoggingOff
}

// Draw implements Drawer.
func (l *Lobby) Draw(e *Env) {
	switch state := e.Client.State(); {
	case state == client.Disconnected:
		l.drawLogin(e)
	case state != client.Choosing:
		title := map[client.State]string{client.Waiting: "Trying again soon…", client.Connecting: "Logging in…", client.Entering: "Entering the world…"}[state]
		if _, patching := e.Client.Patching(); patching {
			title = "Taking the server's patch…"
		}
		l.dialog(e, title, func(bool) {
			drawPatchBar(e)
			if e.Button("Cancel").Clicked {
				l.do(e, client.Disconnect{})
			}
		})
	case l.creating || accountIsEmpty(e):
		l.drawCreation(e)
	default:
		l.dialog(e, "Characters in "+cmp.Or(e.Client.WorldName(), "this world"), func(bool) { l.drawCharacters(e) })
		l.drawDeletion(e)
	}
}

func accountIsEmpty(e *Env) bool {
	return len(e.Client.Characters())+len(e.Client.DeletedCharacters()) == 0
}

// dialog shows a window in the middle, with the problem at its end. Body is told whether it has just opened.
func (l *Lobby) dialog(e *Env, title string, body func(opened bool)) {
	opened := title != l.screen
	l.screen = title
	e.Window(toolkit.Window{Name: "Lobby", Title: title, W: 420, Fixed: true}, func() {
		body(opened)
		drawProblem(e, l.problem)
	})
}

var formColumns = toolkit.Widths{90, toolkit.Flex(1)}

func (l *Lobby) drawLogin(e *Env) {
	l.dialog(e, "Log in", func(opened bool) {
		login := l.login
		var server, account, password toolkit.Response
		e.Row(formColumns, func() {
			e.Label(serverField)
			server = e.Field(serverField, &login.Server, toolkit.Field{Placeholder: "127.0.0.1:9000"})
			e.Label(accountField)
			account = e.Field(accountField, &login.Account, toolkit.Field{})
			e.Label(passwordField)
			password = e.Field(passwordField, &login.Password, toolkit.Field{Secret: true})
		})
		clicked := e.PrimaryButton("Log in").Clicked
		isComplete := login.Server != "" && login.Account != "" && login.Password != "" // so the server was refused
		switch {
		case opened && (login.Server == "" || isComplete):
			server.Focus()
		case opened && login.Account == "", server.Submitted:
			account.Focus()
		case opened, account.Submitted:
			password.Focus()
		case clicked || password.Submitted:
			l.screen = ""
			l.connect(e)
		}
	})
}

func (l *Lobby) drawCharacters(e *Env) {
	e.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
		for i, name := range e.Client.Characters() {
			if e.Button(name).Clicked || i == 0 && l.deletion.name == "" && e.KeyPressed(toolkit.Chord{Key: toolkit.KeyEnter}) {
				l.do(e, client.EnterWorld{Name: name})
			}
			l.drawDeleteButton(e, name)
		}
		l.drawDeleted(e)
	})
	e.Separator()
	e.Flow(func() {
		if e.Button("New character…").Clicked {
			l.creating, l.problem = true, nil
		}
		if e.Button("Log out").Clicked {
			l.do(e, client.Disconnect{})
		}
	})
}

func (l *Lobby) drawCreation(e *Env) {
	l.screen = ""
	create, back := l.creation.draw(e, l.problem)
	if create != nil {
		l.creating = true
		l.do(e, create)
	}
	if !back {
		return
	}
	l.creating, l.problem = false, nil
	if accountIsEmpty(e) {
		l.do(e, client.Disconnect{})
	}
}
