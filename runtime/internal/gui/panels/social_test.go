package panels_test

import (
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/demo/demoids"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/gui/toolkit"
	"github.com/derethkit/derethkit/runtime/internal/net/practice"
	"github.com/derethkit/derethkit/runtime/internal/testkit/guitest"
)

func TestTheSocialWindow(t *testing.T) {
	const window = "Social"
	p := guitest.Online(t)
	bram := p.Rig.Join("Bram")
	agree := func() {
		p.Await("the question", func() bool { return len(bram.Questions()) > 0 })
		bram.Do(client.Answer{Question: bram.Questions()[0].ID, Yes: true})
	}
	bram.Do(client.SetOption{Option: wire.OptionIgnoreFellowship})
	p.Play(2 * time.Second)
	p.Client.Do(client.Select{Object: bram.Player().ID})
	p.Tap("J")
	p.Click(window, "Ignore invitations to fellowships")
	if p.Client.Options().IgnoreFellowship {
		t.Error("the option is still on")
	}
	p.SavePicture("social-alone")
	p.Fill(window, "Name", "Lane Watch")
	p.Click(window, "Create")
	p.Await("the fellowship", func() bool { return len(p.Client.Fellowship().Members) == 1 })
	p.Click(window, "Recruit")
	agree()
	p.Await("the fellow", func() bool { return len(p.Client.Fellowship().Members) == 2 })
	p.WantText(window, "Each member gets 75%")
	p.WantText("Fellows", "Bram")
	p.Say("/f this way")
	p.Play(time.Second)
	p.WantText("Chat", "[Fellowship]")
	p.SavePicture("social-fellowship")

	p.Click(window, "Allegiance")
	p.Click(window, "Swear allegiance")
	p.Click("Swear allegiance", "Swear")
	agree()
	p.Await("the patron", func() bool { return p.Client.Allegiance().Patron != nil })
	p.WantText(window, "Patron")
	p.SavePicture("social-allegiance")

	p.Choose("Selection", "More", "Add as a friend")
	p.Choose("Selection", "More", "Squelch")
	p.Click(window, "Friends")
	p.Play(time.Second)
	p.WantText(window, "Online")
	p.SavePicture("social-friends")
	p.Click(window, "Squelch")
	p.Click(window, "Hear again")
	p.Await("hearing Bram", func() bool { return len(p.Client.Squelches().Characters) == 0 })

	contract := wire.Contract{ID: demoids.ContractWolves, Stage: wire.ContractCounting + 2, TimeLeft: 600}
	p.Rig.Server.Send("Wren", &wire.UpdateTitle{Title: demoids.TitleDelver}, &wire.ContractUpdate{Contract: contract})
	p.Click(window, "Titles")
	p.Play(time.Second)
	p.WantText(window, "Delver")
	p.Click(window, "Contracts")
	p.WantText(window, "left")
	p.SavePicture("social-contracts")

	p.Click(window, "House")
	p.Play(time.Second)
	p.WantText(window, "You have no house")
	rent := []wire.HousePayment{{Needed: 30000, Paid: 500, Class: 273, Name: "Pyreal", PluralName: "Pyreals"}, {Needed: 1, Class: 11710, Name: "Writ"}}
	access := new(wire.HouseAccess)
	access.Guests.Set(bram.Player().ID, wire.Guest{Name: "Bram"})
	p.Rig.Server.Send("Wren", &wire.HouseData{Type: wire.HouseCottage, RentStart: 1.7e9, Rent: rent, Position: p.Client.Player().Position}, access)
	p.Play(time.Second)
	p.WantText(window, "500 of 30000 paid")
	p.SavePicture("social-house")

	p.Tap("J")
	p.Rig.Server.Send("Wren", &wire.HouseProfile{Crystal: 0x7000BBBB, Type: wire.HouseCottage, MinLevel: 20, Price: rent, Rent: rent})
	p.Play(time.Second)
	p.SavePicture("house-offer")
	p.Click("House", "Buy")
	p.Click("Buy the house", "Buy")
	p.WantText(toolkit.ForegroundWindow, "more Pyreals than you carry")
	p.Tap("Escape")
	if p.Client.HouseOffer().Crystal != 0 {
		t.Error("Escape does not close the offer")
	}
	paid := []wire.HousePayment{{Needed: 100, Paid: 100, Class: 273, Name: "Pyreal"}}
	p.Rig.Server.Send("Wren", &wire.HouseProfile{Crystal: 0x7000BBBB, Type: wire.HouseCottage, Owner: bram.Player().ID, OwnerName: "Bram", Rent: paid})
	p.Play(time.Second)
	p.WantText("House", "The rent for this period is paid.")
	p.Tap("Escape")

	p.Tap("F7")
	p.Click("Options", "Character")
	p.Click("Options", "Ignore offers of allegiance")
	p.SavePicture("options-character")
	if !p.Client.Options().IgnoreAllegiance {
		t.Error("the option is not set")
	}
	if len(p.Warnings) > 0 {
		t.Error(p.Warnings)
	}
}

func TestAReplyGoesToATownsmanWhoSpokeLast(t *testing.T) {
	p := guitest.Online(t)
	p.Rig.Do(p.Rig.Join("Bram").Say("/tell Wren, hello"))
	p.Play(time.Second)
	carter := p.Rig.Find(p.Client, practice.Carter)
	p.Rig.Server.Send("Wren", &wire.HearTell{Text: "Which way?", SenderName: carter.Name, Sender: carter.ID, Type: wire.ChatTell})
	p.Play(time.Second)
	p.Tap("Enter")
	p.Type("/r ")
	p.Type("north")
	p.Tap("Enter")
	p.Play(time.Second)
	p.WantText("Chat", "You tell Carter")
}
