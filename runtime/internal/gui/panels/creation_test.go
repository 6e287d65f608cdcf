package panels_test

import (
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui"
	"github.com/derethkit/derethkit/runtime/internal/testkit/clienttest"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

func TestMakingACharacter(t *testing.T) {
	const window = "New character"
	rig := clienttest.New(t, baked.World(t, worldtest.Demo(t)))
	login := client.Login{Server: clienttest.Address, Account: "wren", Password: "secret"}
	p := guitest.New(t, rig, rig.Offline(client.Options{Online: true}), gui.Options{Login: &login})
	p.Await("the screen", func() bool { return p.Has(window, "") })
	p.Click(window, "Create and enter")
	p.WantText(window, "A name needs")
	menu, err := rig.World.CharacterChoices("")
	rig.Do(err)
	p.Click(window, menu.Heritages[len(menu.Heritages)-1])
	p.Play(time.Second)
	p.SavePicture("creation-origin")

	p.Click(window, "Profession")
	p.Click(window, "Scholar")
	p.WantText(window, "Best in")
	p.SavePicture("creation-profession")

	p.Click(window, "Attributes")
	p.Fill(window, "Self level", "20")
	p.Fill(window, "Endurance level", "80")
	p.SavePicture("creation-attributes")

	p.Click(window, "Skills")
	p.SavePicture("creation-skills")
	p.Click(window, "Face")
	p.Click(window, "Hair style")
	p.Play(time.Second)
	p.SavePicture("creation-face")
	p.Click(window, "Clothes")
	p.Click(window, "Random clothes")
	p.Play(time.Second)
	p.SavePicture("creation-clothes")

	p.Fill(window, "Name", "Wren")
	p.Tap("Enter")
	p.WantText("Credits left", "50 credits")
	p.Click("Credits left", "Create anyway")
	p.Await("entering", func() bool { return p.Client.State() == client.Playing })
	if v := p.Client.Player().Vitals; v.Stamina.Max != 80 || v.Mana.Max != 20 {
		t.Errorf("an endurance of 80 and a self of 20 give %+v", v)
	}

	p.Client.Do(client.LogOff{})
	p.Await("the list", func() bool { return p.Has("Lobby", "Wren") })
	p.Click("Lobby", "Delete…")
	p.Tap("Enter")
	p.Play(time.Second)
	if deleted := p.Client.DeletedCharacters(); len(deleted) > 0 {
		t.Fatalf("%v was deleted without its name", deleted)
	}
	p.Fill("Delete a character", "Name", "wren")
	p.SavePicture("lobby-delete")
	p.Click("Delete a character", "Delete")
	p.Await("the deletion", func() bool { return p.Has("Lobby", "Restore") })
	p.SavePicture("lobby-restore")
	p.Click("Lobby", "Restore")
	p.Await("the restoring", func() bool { return p.Has("Lobby", "Wren") })
}

func TestARefusedNameCanBeTypedAgainWithoutTheMouse(t *testing.T) {
	const window = "New character"
	rig := clienttest.New(t, baked.World(t, worldtest.Demo(t)))
	rig.Join("Wren")
	login := client.Login{Server: clienttest.Address, Account: "lark", Password: "secret"}
	p := guitest.New(t, rig, rig.Offline(client.Options{Online: true}), gui.Options{Login: &login})
	p.Await("the screen", func() bool { return p.Has(window, "") })
	p.Tap("Enter")
	p.WantText(window, "A name needs")
	p.Type("Wren")
	p.Tap("Enter")
	p.Await("the server's refusal", func() bool { return p.Has(window, "") && strings.Contains(p.Text(window), "taken") })
	p.Type("na")
	p.Tap("Enter")
	p.Await("entering", func() bool { return p.Client.State() == client.Playing })
	if name := p.Client.Player().Name; name != "Wrenna" {
		t.Errorf("the character is called %q", name)
	}
}
