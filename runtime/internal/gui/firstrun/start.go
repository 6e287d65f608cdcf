package firstrun

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
)

// The names of the start page's fields.
const (
	searchField   = "Search"
	datsField     = "Dats"
	accountField  = "Account"
	passwordField = "Password"
)

var muted = toolkit.Style{Color: toolkit.ColorMuted}

// startPage offers to play offline or on one of the known servers.
type startPage struct {
	path   string // of the list
	list   *servers.List
	search string
	news   string // what the last import did
	form   loginForm
	asking question
}

// loginForm is what is typed for the selected server.
type loginForm struct {
	address                 string // "" while none is selected
	dats, account, password string
	patches                 []string
	needsFocus              bool
}

func (s *Screen) openStart(serversFile string) {
	s.page, s.start.path = starting, serversFile
	s.start.list, s.problem = servers.Load(serversFile)
	if s.problem != nil {
		s.start.list = new(servers.List)
	}
	if known := s.start.list.Servers; len(known) > 0 && len(known[0].Accounts) > 0 {
		s.start.selectServer(&known[0])
	}
}

func (p *startPage) selectServer(server *servers.Server) {
	p.form = loginForm{address: server.Address, dats: server.Dats, patches: server.Patches, needsFocus: true}
	if len(server.Accounts) > 0 {
		p.form.account = server.Accounts[0]
	}
}

// changeServers saves a change to the list, and reports whether that worked.
func (s *Screen) changeServers(change func(*servers.List) error) bool {
	list, err := servers.Update(s.start.path, change)
	s.problem, s.start.news = err, ""
	if err == nil {
		s.start.list = list
	}
	return err == nil
}

func (s *Screen) drawStart() {
	const margin, widest, tallest = 16, 900, 600
	u := s.UI
	window := toolkit.Window{
		Name: windowName, Frame: toolkit.Panel, Fixed: true,
		W: min(u.Screen().W-2*margin, widest), H: min(u.Screen().H-2*margin, tallest),
	}
	u.Window(window, func() {
		u.Row(toolkit.Widths{toolkit.Flex(1), toolkit.Fit}, func() {
			u.StyledLabel("derethkit", toolkit.Style{Font: toolkit.Large, Color: toolkit.ColorAccent})
			s.drawPlayOffline()
		})
		u.Separator()
		u.Row(toolkit.Widths{toolkit.Flex(4), 8, toolkit.Flex(5)}, func() {
			u.Column(func() { s.drawServers(window.H) })
			u.Space(0)
			u.Column(s.drawServer)
		})
	})
	s.drawQuestion()
}

func (s *Screen) drawPlayOffline() {
	const label = "Play offline"
	var chosen bool
	if s.start.form.address == "" {
		chosen = s.UI.PrimaryButton(label).Clicked || s.pressedEnter()
	} else {
		chosen = s.UI.Button(label).Clicked
	}
	if chosen {
		s.problem = nil
		s.chooseWorld()
	}
}

func (s *Screen) drawServers(windowHeight float32) {
	const otherRows = 122 // the title, the search field and the buttons
	u, p := s.UI, &s.start
	u.Field(searchField, &p.search, toolkit.Field{Placeholder: "Find a server"})
	shown := p.matching()
	list := toolkit.List{Count: len(shown), Height: windowHeight - otherRows, Empty: "No server has such a name"}
	if len(p.list.Servers) == 0 {
		list.Empty = "Add a server, or import a list of them"
	}
	u.List("Servers", list, func(i int) {
		server := shown[i]
		if u.Item(toolkit.Item{Name: server.Name, Selected: server.Address == p.form.address}).Clicked {
			s.problem, p.news = nil, ""
			p.selectServer(server)
		}
	})
	u.Flow(func() {
		if u.Button("Add…").Clicked {
			p.asking = question{kind: adding}
		}
		if u.Button("Import…").Clicked {
			p.asking = question{kind: importing, text: servers.ThwargFile()}
		}
		u.Disabled(p.form.address == "", func() {
			if u.Button("Remove").Clicked {
				p.asking = question{kind: removing}
			}
		})
	})
}

func (p *startPage) matching() (found []*servers.Server) {
	wanted := strings.ToLower(strings.TrimSpace(p.search))
	for i, server := range p.list.Servers {
		if strings.Contains(strings.ToLower(server.Name+"\n"+server.Address), wanted) {
			found = append(found, &p.list.Servers[i])
		}
	}
	return found
}

func (s *Screen) drawServer() {
	u := s.UI
	server := s.start.list.Find(s.start.form.address)
	if server == nil {
		u.Heading("Play on a server")
		u.Text("Pick one from the list. Import takes the community's Servers.xml, and ThwargLauncher's own list. " +
			"You can also drag either onto this window.")
		u.Space(4)
		u.Heading("Play offline")
		u.Text("Walk and fly through the world alone. If you have no dats, there is a demo world.")
		u.Space(4)
		u.Text("To play with an .acpatch file, online or offline, drag it onto this window.")
		s.drawPatches(false)
	} else {
		u.Heading(server.Name)
		if server.Name != server.Address {
			u.StyledLabel(server.Address, muted)
		}
		if server.Description != "" {
			u.Text(server.Description)
		}
		if server.Emulator != "" && server.Emulator != "ACE" {
			u.RichText(toolkit.Span{Text: "This server runs " + server.Emulator + ". derethkit is made for ACE.", Color: toolkit.ColorAccent})
		}
		u.Space(4)
		s.drawLogin(server)
	}
	u.Space(4)
	if s.start.news != "" {
		u.RichText(toolkit.Span{Text: s.start.news, Color: toolkit.ColorGood})
	}
	s.drawProblem(s.problem)
}

func (s *Screen) drawLogin(server *servers.Server) {
	u, form := s.UI, &s.start.form
	var dats, account, password toolkit.Response
	u.Row(toolkit.Widths{70, toolkit.Flex(1), toolkit.Fit}, func() {
		u.Label(datsField)
		dats = u.Field(datsField, &form.dats, toolkit.Field{Placeholder: "The folder of this server's dats"})
		s.offer("Folders", s.knownDats(), &form.dats)
		u.Label(accountField)
		account = u.Field(accountField, &form.account, toolkit.Field{})
		s.offer("Accounts", server.Accounts, &form.account)
		u.Label(passwordField)
		password = u.Field(passwordField, &form.password, toolkit.Field{Secret: true, Placeholder: "It is never saved"})
		u.Space(0)
	})
	s.drawPatches(true)
	submitted := dats.Submitted || account.Submitted || password.Submitted
	clicked := u.PrimaryButton("Log in").Clicked
	if clicked || submitted && form.isComplete() {
		s.logIn()
		form.needsFocus = s.problem != nil
	} else if submitted || form.needsFocus {
		form.needsFocus = false
		switch {
		case form.dats == "", form.isComplete() && s.problem != nil: // only the dats are checked on this page
			dats.Focus()
		case form.account == "":
			account.Focus()
		default:
			password.Focus()
		}
	}
}

func (f *loginForm) isComplete() bool {
	return strings.TrimSpace(f.dats) != "" && strings.TrimSpace(f.account) != "" && f.password != ""
}

// offer is a menu that fills a field.
func (s *Screen) offer(label string, values []string, field *string) {
	s.UI.Disabled(len(values) == 0, func() {
		s.UI.MenuButton(label, func() {
			for _, value := range values {
				if s.UI.MenuItem(value).Clicked {
					*field, s.start.form.needsFocus = value, true
				}
			}
		})
	})
}

// knownDats returns the folders that are given, installed or baked.
func (s *Screen) knownDats() (folders []string) {
	if s.usualDats != "" {
		folders = append(folders, s.usualDats)
	}
	for _, c := range s.caches {
		if c.Source.Dats != s.usualDats {
			folders = append(folders, c.Source.Dats)
		}
	}
	return folders
}

// logIn goes on to the cache of the server's dats. The account is remembered only once the server has accepted it.
func (s *Screen) logIn() {
	form := s.start.form
	if !form.isComplete() {
		s.problem = errors.New("give the folder of this server's dats, an account and its password")
		return
	}
	dats := install.Inspect(install.Path(form.dats)).Dats
	dir, err := install.CacheOf(dats)
	if err != nil {
		s.problem = err
		return
	}
	if !install.IsPlayable(dats) {
		s.problem = noDatsIn(dats)
		return
	}
	if !s.changeServers(func(l *servers.List) error { return l.Remember(form.address, "", dats) }) {
		return
	}
	s.Login = &client.Login{Server: form.address, Account: strings.TrimSpace(form.account), Password: form.password}
	s.consider(dir, dats)
	if s.Refusal != nil {
		s.problem, s.Refusal = s.Refusal, nil
		s.backToStart()
	}
}

func (s *Screen) backToStart() { s.page, s.Login = starting, nil }

// dropOnStart takes a list of servers, or the selected server's dats.
func (s *Screen) dropOnStart(path string) {
	switch {
	case strings.EqualFold(filepath.Ext(path), ".xml"):
		s.start.asking = question{}
		s.importServers(path)
	case s.start.form.address != "":
		s.start.form.dats, s.start.form.needsFocus = install.Inspect(path).Dats, true
	default:
		s.welcome(path)
	}
}
