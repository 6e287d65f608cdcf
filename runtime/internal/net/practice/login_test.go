package practice

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
)

func TestLoggingIn(t *testing.T) {
	r := newTestServer(t, Config{})
	first := r.dial("Wren", password)
	first.want("DDDInterrogation CharacterList ServerName")
	equal(t, "the account", await[*wire.CharacterList](first).Account, "wren")

	if reason := await[*wire.AccountBoot](r.dial("wren", "not "+password)).Reason; !strings.Contains(reason, "password") {
		t.Errorf("a wrong password is refused%s", reason)
	}
	first.ask(&wire.CharacterEnterWorldRequest{}, &wire.Talk{Text: "too early"}, &wire.CharacterLogOff{}).want("CharacterEnterWorldServerReady")

	second := r.dial("WREN", password)
	for _, b := range []*bot{first, second} {
		equal(t, "the reason", await[*wire.CharacterError](b).Reason, wire.ReasonAccountInUse)
	}
	third := r.dial("wren", password)
	await[*wire.CharacterList](third)
	equal(t, "booting", r.Boot("wren", "of a test"), true)
	equal(t, "the reason", await[*wire.AccountBoot](third).Reason, " because of a test")
}

func TestRefusedLogins(t *testing.T) {
	r := newTestServer(t, Config{})
	for want, request := range map[string]wire.LoginRequest{
		"correct version": {Version: "1801", Method: wire.LoginByPassword, Account: "a", Password: wire.Secret(password)},
		"Reason:9":        {Version: wire.LoginVersion, Method: wire.LoginByAccount, Account: "a"},
		"Reason:10":       {Version: wire.LoginVersion, Method: wire.LoginByPassword, Account: "a"},
	} {
		m, err := wire.Decode(wire.ToClient, r.login(nil, request)[0].Data)
		must(t, err)
		if got := fmt.Sprintf("%+v", m); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	equal(t, "the number of accounts", len(r.accounts), 0)
}

func TestDatIterations(t *testing.T) {
	for _, c := range []struct {
		file    wire.DatFile
		total   int32
		patches bool
		want    string
	}{
		{wire.PortalDat(), 1, false, "DDDEnd"}, {wire.CellDat(), 0, false, "DDDEnd"}, {wire.DatFile{Type: 7, ID: 7}, 9, false, "DDDEnd"},
		{wire.LanguageDat(), 0, false, "AccountBoot"}, {wire.PortalDat(), 0, true, "DDDBegin"}, {wire.CellDat(), 2, true, "AccountBoot"},
	} {
		b := newTestServer(t, Config{OfferPatches: c.patches}).dial("wren", password)
		b.ask(&wire.DDDInterrogationResponse{Dats: []wire.DatIterations{wire.AllIterations(c.file, c.total)}}).want(c.want)
	}
}

func TestCreatingCharacters(t *testing.T) {
	type request = *wire.CharacterCreate
	type results = []wire.CreateResult
	r := newTestServer(t, Config{})
	b := r.dial("wren", password)
	await[*wire.CharacterCreateResponse](b.ask(b.request("Taken")))
	for name, c := range map[string]struct {
		change func(request)
		want   results
	}{
		"Fine":            {func(m request) { m.Appearance.SkinHue, m.Appearance.ShirtHue = math.NaN(), 1e30 }, results{wire.CreateOK}},
		"TAKEN":           {func(request) {}, results{wire.CreateNameInUse, wire.CreateNameInUse}},
		"A Forbidden One": {func(request) {}, results{wire.CreateNameBanned}},
		Wolf:              {func(request) {}, results{wire.CreateNameBanned}},
		"Other account":   {func(m request) { m.Account = "Wren" }, nil},
		"No heritage":     {func(m request) { m.Heritage = 99 }, nil},
		"No template":     {func(m request) { m.Template = -1 }, nil},
		"No hair":         {func(m request) { m.Appearance.HairStyle = 3 }, nil},
		"No town":         {func(m request) { m.StartArea = math.MaxUint32 }, nil},
		"Too gifted":      {func(m request) { m.Self = 11 }, results{wire.CreateCorrupt}},
		"Too weak":        {func(m request) { m.Strength = 9 }, results{wire.CreateCorrupt}},
		"Retired skill":   {func(m request) { m.Skills[1] = wire.TrainingUntrained }, results{wire.CreateCorrupt}},
		"Too skilled":     {func(m request) { copy(m.Skills[45:], []wire.Training{3, 3, 3, 3, 2}) }, results{wire.CreateCorrupt}},
	} {
		m := b.request(name)
		c.change(m)
		var got results
		for _, answer := range all[*wire.CharacterCreateResponse](b.ask(m)) {
			got = append(got, answer.Result)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s got %v, want %v", name, got, c.want)
		}
	}
	short := b.request("Short")
	short.Skills = short.Skills[:54]
	b.ask(short).want("AccountBoot")
}

func TestEveryTemplateOfTheDemoMakesACharacterWhoCanStand(t *testing.T) {
	r := newTestServer(t, Config{})
	equal(t, "the number of skills", len(r.rules.skills), 38)
	for i, heritage := range r.rules.charGen.HeritageGroups {
		for _, template := range heritage.Value.Templates {
			m := new(bot).request("Anybody")
			m.Heritage, m.StartArea, m.Gender = heritage.Key, uint32(i), 2
			m.Strength, m.Endurance, m.Coordination = uint32(template.Strength), uint32(template.Endurance), uint32(template.Coordination)
			m.Quickness, m.Focus, m.Self = uint32(template.Quickness), uint32(template.Focus), uint32(template.Self)
			for training, ids := range [][]uint32{template.NormalSkills, template.PrimarySkills} {
				for _, id := range ids {
					m.Skills[id] = wire.TrainingTrained + wire.Training(training)
				}
			}
			ch, err := r.newCharacter(m)
			must(t, err)
			if w := r.newNPC(ch.visuals, ch.position, wire.WeenieDesc{}); w == nil || physics.Toward(w.at(), ch.position).Len() > 0.1 {
				t.Errorf("there is no room at %v", ch.position)
			}
			r.objects = nil
		}
	}
}

func TestEnteringAndLeaving(t *testing.T) {
	const channels = "WeenieErrorWithString SetTurbineChatChannels "
	r := newTestServer(t, Config{})
	other, b := r.play("Bram"), r.arrive("Wren")
	b.want("PlayerDescription CharacterTitle FriendsListUpdate WeenieError " + strings.Repeat(channels, 3) +
		"PopupString ServerMessage ViewContents PlayerCreate" + strings.Repeat(" ObjectCreate", 2+7+2+len(r.starterGear)+5))
	sheet := await[*wire.PlayerDescription](b)
	run, _ := sheet.Skills.Get(wire.SkillRun)
	carried, _ := sheet.Properties.Ints.Get(wire.IntBurden)
	equal(t, "the sheet", [4]uint32{sheet.Attributes.Quickness.Initial, sheet.Attributes.Health.Current, run.Initial, uint32(carried)}, [4]uint32{100, 30, 10, 115})
	equal(t, "the state that others see", about[*wire.ObjectCreate](other, b.id)[0].Physics.State, 0x404410)

	b.stand(inVillage(97, 97, 0)).want("")
	b.ask(&wire.LoginComplete{}, b.request("Too late"), &wire.CharacterEnterWorldRequest{}).want("SetState")
	equal(t, "the state that others see", await[*wire.SetState](other).State, 0x400408)
	b.stand(inVillage(97, 97, 0)).want("UpdatePosition")

	b.ask(&wire.CharacterLogOff{}).want(strings.Repeat(channels, 3) + "SetState UpdateMotion")
	b.ask()
	r.run(5500 * time.Millisecond)
	other.want("ObjectDelete ObjectDelete")
	b.want("")
	r.run(500 * time.Millisecond)
	b.want("CharacterLogOff CharacterList ServerName")

	b.ask(&wire.CharacterEnterWorld{Character: other.id, Account: b.account}, &wire.CharacterEnterWorld{Character: b.id, Account: "Wren"})
	b.want("CharacterError CharacterError")
	again := about[*wire.ObjectCreate](b.ask(&wire.CharacterEnterWorld{Character: b.id, Account: b.account}), b.id)[0].Physics
	equal(t, "the stamps", again.Stamps, wire.ObjectStamps{Instance: 2})
	equal(t, "the position", again.Position, inVillage(97, 97, 0))

	r.run(portalSpaceLimit + logOffTime + time.Second)
	equal(t, "log-offs without LoginComplete", len(all[*wire.CharacterLogOff](b)), 1)
}

func TestACharacterOutstaysItsConnection(t *testing.T) {
	r := newTestServer(t, Config{})
	first := r.play("Wren")
	must(t, first.link.Close())
	r.run(Tick)
	b, enter := r.dial("wren", password), &wire.CharacterEnterWorld{Character: first.id, Account: "wren"}
	equal(t, "the reason", await[*wire.CharacterError](b.ask(enter)).Reason, wire.ReasonCharacterInWorld)
	r.run(logOffTime)
	await[*wire.PlayerCreate](b.ask(enter))
}
