package client_test

import (
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

func TestOptionsAreInTheWiresOrder(t *testing.T) {
	for option, want := range map[wire.Option]string{
		wire.OptionRepeatAttacks: "repeat_attacks", wire.OptionShareExperience: "share_experience", wire.OptionCraftDialog: "craft_dialog",
		wire.OptionHearLFG: "hear_lfg", wire.OptionHearPKDeaths: "hear_pk_deaths", wire.OptionHearPKDeaths + 1: "",
	} {
		if name, _ := client.DescribeOption(option); name != want {
			t.Errorf("option %d is called %q, not %q", option, name, want)
		}
	}
}

func TestAnOptionIsSetAloneAndKept(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	p := r.join("Wren")
	want := p.Options()
	if !want.IgnoreFellowship {
		t.Error("a new character takes invitations")
	}
	want.IgnoreFellowship, want.HearRoleplay = false, true
	r.finish(p.Do(client.SetOption{Option: wire.OptionIgnoreFellowship}), client.Completed, "")
	r.finish(p.Do(client.SetOption{Option: wire.OptionHearRoleplay, On: true}), client.Completed, "")
	r.finish(p.Do(client.SetOption{Option: 999}), client.Refused, "no option")
	r.finish(p.Do(client.EnterWorld{Name: "Wren"}), client.Completed, "")
	if got := p.Options(); got != want {
		t.Errorf("the options came back as %+v", got)
	}
	if whole := sentBy[*wire.SetCharacterOptions](p); len(whole) > 0 {
		t.Error("all the options were replaced")
	}
}
