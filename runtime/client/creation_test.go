package client_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/internal/testkit/worldtest/baked"
	"github.com/derethkit/derethkit/runtime/client"
)

func TestMakingACharacterByHand(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Demo(t)))
	usual := must(r.World.PlanCharacter(client.CreateCharacter{Name: "Wren"}))
	if again := must(r.World.PlanCharacter(usual.Character)); !reflect.DeepEqual(again, usual) {
		t.Errorf("a plan's own choices give\n%+v, not\n%+v", again, usual)
	}
	var everySkill []string
	for _, s := range usual.Skills {
		everySkill = append(everySkill, s.Name)
	}
	p := r.dial("wren", "secret")
	r.Await("the characters", func() bool { return p.State() == client.Choosing })
	for words, wrong := range map[string]client.CreateCharacter{
		"attributes take 270 more": {Attributes: &client.StartingAttributes{100, 100, 100, 100, 100, 100}},
		"cannot be 0":              {Attributes: &client.StartingAttributes{Strength: 50}},
		"the skills take":          {Skills: &client.StartingSkills{Specialized: everySkill}},
		`no skill called "Juggle"`: {Skills: &client.StartingSkills{Trained: []string{"Juggle"}}},
		"no nose 99":               {Looks: &client.Looks{Face: client.Face{Nose: 99}}},
		"no shirt colour -1":       {Looks: &client.Looks{Shirt: client.Garment{Color: -1}}},
		"skin cannot be NaN":       {Looks: &client.Looks{Face: client.Face{SkinShade: math.NaN()}}},
	} {
		wrong.Name = "Wren"
		r.finish(p.Do(wrong), client.Refused, words)
	}

	chosen := client.CreateCharacter{
		Name: "Wren", Attributes: &client.StartingAttributes{10, 90, 20, 80, 30, 100}, Skills: &client.StartingSkills{Specialized: []string{"run"}},
		Looks: &client.Looks{Face: client.Face{HairStyle: 2}, Headgear: client.Garment{Style: 1}, Shirt: client.Garment{Color: 2, Shade: 0.25}},
	}
	plan := must(r.World.PlanCharacter(chosen))
	r.finish(p.Do(chosen), client.Completed, "")
	sent := sentBy[*wire.CharacterCreate](p)[0]
	if got := fmt.Sprint(sent.Coordination, sent.Quickness, sent.Skills[wire.SkillRun], sent.Appearance.HairStyle, sent.Appearance.HeadgearStyle); got != "20 80 3 1 0" {
		t.Errorf("coordination, quickness, running, hair and headgear are sent as %s", got)
	}
	v := p.Player().Vitals
	same(t, "the vitals", []int{v.Health.Max, v.Stamina.Max, v.Mana.Max}, []int{plan.Health, plan.Stamina, plan.Mana})

	draw := func(a client.CreateCharacter, degrees float64) []byte {
		picture := image.NewRGBA(image.Rect(0, 0, 60, 90))
		must(r.World.Portrait(a)).Draw(picture, degrees, 0)
		return picture.Pix
	}
	front := draw(chosen, 0)
	if bytes.Equal(front, draw(chosen, 180)) {
		t.Error("the portrait does not turn")
	}
	chosen.Looks.Shirt.Color = 1
	if bytes.Equal(front, draw(chosen, 0)) {
		t.Error("the portrait does not show the shirt's colour")
	}
}

func TestDeletingAndRestoring(t *testing.T) {
	r := newRig(t, baked.World(t, worldtest.Village(t)))
	p := r.join("Ash")
	for _, name := range []string{"Birch", "Cedar"} {
		r.finish(p.Do(client.LogOff{}), client.Completed, "")
		r.finish(p.Do(client.CreateCharacter{Name: name}), client.Completed, "")
	}
	r.finish(p.Do(client.DeleteCharacter{Name: "Ash"}), client.Refused, "playing")
	r.finish(p.Do(client.LogOff{}), client.Completed, "")
	want := func(lists string) {
		t.Helper()
		if got := strings.Join(p.Characters(), " ") + "/" + strings.Join(p.DeletedCharacters(), " "); got != lists {
			t.Errorf("the characters are %s, not %s", got, lists)
		}
	}
	first := p.Do(client.DeleteCharacter{Name: "cedar"})
	r.finish(p.Do(client.DeleteCharacter{Name: "Birch"}), client.Refused, "another")
	r.finish(first, client.Completed, "")
	r.finish(p.Do(client.DeleteCharacter{Name: "Birch"}), client.Completed, "") // its place counts the one that is deleted
	want("Ash/Cedar Birch")
	r.finish(p.Do(client.EnterWorld{Name: "Birch"}), client.Refused, "")
	r.finish(p.Do(client.RestoreCharacter{Name: "Ash"}), client.Refused, "can be restored")
	r.finish(p.Do(client.RestoreCharacter{Name: "Birch"}), client.Completed, "")
	want("Birch Ash/Cedar")
	r.finish(p.Do(client.EnterWorld{Name: "Birch"}), client.Completed, "")
}
