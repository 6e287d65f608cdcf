package firstrun

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/internal/platform/install"
	"github.com/derethkit/derethkit/internal/platform/servers"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit/uitest"
)

const communityList = `<ArrayOfServerItem>
<ServerItem><id>1</id><name>Marsh</name><description>The world as it was at the end, with double experience.</description>
<emu>ACE</emu><server_host>marsh.example.org</server_host><server_port>9000</server_port></ServerItem>
<ServerItem><id>2</id><name>Summit</name><emu>GDL</emu><server_host>summit.example.org</server_host><server_port>9050</server_port></ServerItem>
<ServerItem><id>3</id><name>Nowhere</name></ServerItem>
</ArrayOfServerItem>`

func doubleClick(t *testing.T, serversFile string) (visitor, *uitest.Driver) {
	t.Helper()
	dir, err := install.Cache("", "")
	v := visitor{New(t.Context(), Options{Cache: dir, Choose: true, Start: true, Servers: serversFile}), t}
	t.Cleanup(v.Close)
	v.do(err)
	d := uitest.New(t, v.UI, v.Build)
	d.Input.Width, d.Input.Height = 860, 540
	d.Frame()
	return v, d
}

func TestServersAreAddedImportedFoundAndRemoved(t *testing.T) {
	home := isolate(t)
	file, list := filepath.Join(home, "servers.json"), filepath.Join(home, "Servers.xml")
	v, d := doubleClick(t, file)
	d.SavePicture("start-empty")
	v.do(os.WriteFile(list, []byte(communityList), 0o666))
	d.Click(windowName, "Import…")
	d.Type(home + "/typo.xml")
	d.Press(toolkit.KeyEnter, 0)
	d.WantText("Import servers", "There is no file")
	d.SavePicture("start-import")
	d.Fill("Import servers", "File", `"`+list+`"`)
	d.Click("Import servers", "Import")
	d.WantText(windowName, "2 added")
	d.WantText(windowName, "1 left out")

	d.Click(windowName, "Add…")
	d.Type("Home.Example.org")
	d.Fill("Add a server", "Name", "Our own")
	d.Click("Add a server", "Add")
	d.WantText(windowName, "home.example.org:9000")

	_, d = doubleClick(t, file)
	d.Fill(windowName, searchField, "SUMM")
	if d.Has(windowName, "Marsh") || d.Has(windowName, "Our own") {
		t.Errorf("the search leaves other servers in the list:\n%s", d.Text(windowName))
	}
	d.Click(windowName, "Summit")
	d.WantText(windowName, "runs GDL")
	d.Click(windowName, "Remove")
	d.Click("Remove a server", "Remove")
	left, err := servers.Load(file)
	if err != nil || len(left.Servers) != 2 || left.Find("summit.example.org:9050") != nil {
		t.Errorf("after removing one of three, the file has %v, %v", left, err)
	}
}

func TestAServerIsPlayedWithItsOwnDats(t *testing.T) {
	bin := buildTools(t)
	home, dats := isolate(t), worldtest.Village(t).Save(t)
	t.Setenv("PATH", bin)
	file, list := filepath.Join(home, "servers.json"), filepath.Join(home, "Servers.xml")
	v, d := doubleClick(t, file)
	v.do(os.WriteFile(list, []byte(communityList), 0o666))
	v.Drop([]string{list})
	d.Frame()
	d.Click(windowName, "Marsh")
	for _, typed := range []string{home, "wren", "hunter2"} {
		d.Type(typed)
		d.Press(toolkit.KeyEnter, 0)
	}
	v.expect(starting, "there are no dats in")
	d.SavePicture("start-server")
	d.Type("/more")
	if typed := v.start.form.dats; typed != home+"/more" {
		t.Errorf("after the refusal, typing on made the folder %q", typed)
	}
	v.Drop([]string{filepath.Join(dats, "client_portal.dat")})
	d.Frame()
	d.Click(windowName, "Log in")
	v.wait()
	own := v.expectCache().Dir()
	if want := (client.Login{Server: "marsh.example.org:9000", Account: "wren", Password: "hunter2"}); *v.Login != want {
		t.Errorf("the login is %v", v.Login)
	}
	saved, err := os.ReadFile(file)
	if err != nil || strings.Contains(string(saved), "hunter2") {
		t.Errorf("the list was saved as %s, %v", saved, err)
	}

	_, err = servers.Update(file, func(l *servers.List) error { return l.Remember("marsh.example.org", "wren", "") })
	v.do(err)
	v, d = doubleClick(t, file)
	d.Type("hunter2")
	d.Press(toolkit.KeyEnter, 0)
	if v.Chosen != own || v.Login == nil || v.Login.Account != "wren" {
		t.Errorf("the password alone chose %q and %v", v.Chosen, v.Login)
	}

	v, d = doubleClick(t, file)
	d.Click(windowName, "Summit")
	d.Fill(windowName, accountField, "wren")
	d.Fill(windowName, passwordField, "hunter2")
	d.Click(windowName, "Log in")
	v.expect(starting, "give the folder of this server's dats")
	d.Click(windowName, "Play offline")
	if v.Chosen != own || v.Login != nil {
		t.Errorf("playing offline chose %q and %v", v.Chosen, v.Login)
	}
}

func TestAListThatCannotBeReadIsKeptAndOfflinePlayGoesOn(t *testing.T) {
	file := filepath.Join(isolate(t), "servers.json")
	const broken = `{"servers": [`
	if err := os.WriteFile(file, []byte(broken), 0o666); err != nil {
		t.Fatal(err)
	}
	v, d := doubleClick(t, file)
	v.expect(starting, "servers.json cannot be read")
	d.Click(windowName, "Add…")
	d.Type("home.example.org")
	d.Press(toolkit.KeyEnter, 0)
	d.Click("Add a server", "Cancel")
	if kept, _ := os.ReadFile(file); string(kept) != broken {
		t.Errorf("the file became %s", kept)
	}
	d.Press(toolkit.KeyEnter, 0)
	v.expect(welcome, "")
	d.Click(windowName, "Back")
	v.expect(starting, "")
}
