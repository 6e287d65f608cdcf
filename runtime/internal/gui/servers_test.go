package gui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

func TestALoginIsRememberedAndAServerWithOtherDatsIsRefused(t *testing.T) {
	dats, others := worldtest.Demo(t).Save(t), worldtest.Village(t).Save(t)
	rig := clienttest.New(t, baked.Dats(t, dats))
	settingsFile := filepath.Join(t.TempDir(), "acplay.toml")
	file := servers.PathBeside(settingsFile)
	remember := func(folder string) {
		_, err := servers.Update(file, func(l *servers.List) error { return l.Remember(clienttest.Address, "", folder) })
		rig.Do(err)
	}
	p := guitest.New(t, rig, rig.Offline(client.Options{Online: true}), gui.Options{SettingsFile: settingsFile, Login: new(client.Login)})
	logIn := func() {
		p.Fill("Lobby", "Server", clienttest.Address)
		p.Fill("Lobby", "Account", "wren")
		p.Fill("Lobby", "Password", "hunter2")
		p.Click("Lobby", "Log in")
	}

	remember(others)
	logIn()
	if problem := p.GUI.Problem(); problem == nil || !strings.Contains(problem.Error(), "is played with the dats in") {
		t.Fatalf("a server with other dats gives %v", problem)
	}
	rig.Do(os.Remove(file))
	logIn()
	p.Await("the characters", func() bool { return p.Client.State() == client.Choosing })
	list, err := servers.Load(file)
	rig.Do(err)
	if got := list.Find(clienttest.Address); got == nil || !install.SameFolder(got.Dats, dats) || !slices.Equal(got.Accounts, []string{"wren"}) {
		t.Errorf("the server is remembered as %+v", got)
	}
}
