package vtank

import (
	"fmt"
	"strings"
	"testing"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
)

// profileText writes rules such as "1 7:1 3:100|19": an action, and then each requirement's type and lines.
func profileText(rules ...string) string {
	text := lines(fmt.Sprint("UTL|1|", len(rules)))
	for i, rule := range rules {
		parts := strings.Fields(rule)
		action, count, hasCount := strings.Cut(parts[0], ":")
		summary, rest := "0;"+action, ""
		if hasCount {
			rest = lines(count)
		}
		for _, part := range parts[1:] {
			kind, values, _ := strings.Cut(part, ":")
			summary += ";" + kind
			rest += lines(fmt.Sprint(len([]rune(lines(values))))) + lines(values)
		}
		text += lines(fmt.Sprintf("r%d||%s", i+1, summary)) + rest
	}
	return text + lines("SalvageCombine|8|1||0")
}

func parsed(t *testing.T, rules ...string) *Profile {
	t.Helper()
	p, err := ParseProfile("a.utl", profileText(rules...))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// sword does 20 to 40 damage, and has Major Blood Thirst and Major Defender of its own.
func sword() *Subject {
	a := &wire.IdentifyObjectResponse{
		Success: true, Weapon: wire.WeaponProfile{Damage: 40, Variance: 0.5, Offense: float64(float32(1.15)), DamageFactor: 1.3, Skill: 44},
		Spells: []wire.LayeredSpell{{Spell: 2586}, {Spell: 2588}, {Spell: 6089, Layer: wire.ItemEnchantmentLayer}},
	}
	a.Ints.Set(160, 300)
	a.Ints.Set(keyTimesTinkered, 7)
	a.Ints.Set(370, 2)
	a.Ints.Set(379, 3)
	a.Floats.Set(keyDefense, 1.1)
	a.Strings.Set(16, "Zoë's own")
	return &Subject{
		Item:     &wire.WeenieDesc{Name: "Fire Sword", Type: wire.ItemMeleeWeapon, Value: 500, Material: 61, Workmanship: 7, IconOverlay: 0x06006C34, ValidSlots: 0x100000},
		Palettes: []space.ID{0x04000123}, Appraisal: a, Level: 50, FreeSlots: 9, Skills: map[wire.SkillID]Skill{44: {200, 250}},
		SpellName: func(id wire.SpellID) string {
			return map[wire.SpellID]string{2586: "Major Blood Thirst", 2588: "Major Defender", 6089: "Legendary Blood Thirst"}[id]
		},
	}
}

// Each pair is a requirement that the sword only just meets, and one that it only just fails.
var requirementPairs = [][2]string{
	{"0:Defender", "0:Legendary"},
	{"1:^((?!Acid).)*$|1", "1:^((?!Fire).)*$|1"},
	{"1:Zoë|16", "1:zoë|16"},
	{"1:^$|7", "1:.|7"},
	{"2:500|19", "2:499|19"},
	{"3:300|160", "3:301|160"},
	{"4:7|167772169", "4:6,99|167772169"},
	{"5:1.15|167772172", "5:1.151|167772172"},
	{"7:1", "7:9"},
	{"8:2", "8:3"},
	{"9:Major||2", "9:Major|Blood|2"},
	{"10:20", "10:20.1"},
	{"11:1048577|218103822", "11:1|218103822"},
	{"12:27700|218103849", "12:1|265"},
	{"13:45|218103840", "13:44|218103840"},
	{"17:0|67109155", "17:1|67109155"},
	{"1000:250|44", "1000:251|44"},
	{"1001:9", "1001:10"},
	{"1002:50", "1002:51"},
	{"1003:50", "1003:49"},
	{"1004:44|200|200", "1004:44|201|999"},
	{"2000:33", "2000:33.1"},
	{"2001:53.9", "2001:54.1"},
	{"2003:44|218103842", "2003:45|218103842"},
	{"2005:1.15|29", "2005:1.16|29"},
	{"2006:65", "2006:65.1"}, // two granite make 68 * (0.9 * 0.84 + 0.2)
	{"2007:5", "2007:6"},
	{"2008:59|1.165|0", "2008:60|1.165|0"}, // both tinkers go to defence, which leaves 68 * 0.875
	{"9999:false", "9999:true"},
}

func TestEveryRequirement(t *testing.T) {
	for _, pair := range requirementPairs {
		for i, want := range []Action{Keep, Leave} {
			p := parsed(t, "1 "+pair[i])
			if got := p.Decide(sword()); got.Action != want || got.InDoubt {
				t.Errorf("%s gives %+v, not %s", pair[i], got, want)
			}
			if len(p.Unsupported) > 0 {
				t.Errorf("%s gives %q", pair[i], p.Unsupported)
			}
		}
	}
}

func TestDecisions(t *testing.T) {
	unexamined := func(s *Subject) { s.Appraisal = nil }
	stack := func(s *Subject) { s.Item.StackSize, s.Carried = 10, 3 }
	for name, c := range map[string]struct {
		rules  string
		change func(*Subject)
		want   Decision
	}{
		"the first that fits":            {"1 7:2, 3 7:1, 2", nil, Decision{Sell, 1, "r2", false}},
		"none fits":                      {"1 7:2", nil, Decision{Leave, 0, "", false}},
		"a rule to leave":                {"0 7:1, 1", nil, Decision{Leave, 0, "r1", false}},
		"up to a number":                 {"10:7, 3", stack, Decision{Keep, 4, "r1", false}},
		"enough already":                 {"10:3, 3", stack, Decision{Leave, 0, "r1", false}},
		"an appraisal decides":           {"1 8:1, 2", unexamined, Decision{Action: Examine}},
		"an appraisal changes nothing":   {"1 8:1, 1", unexamined, Decision{Keep, 1, "r2", false}},
		"the class rules it out":         {"1 8:1 7:2, 2", unexamined, Decision{Salvage, 1, "r2", false}},
		"a resisted appraisal":           {"1 2:5|160, 2", func(s *Subject) { s.Appraisal.Success = false }, Decision{Keep, 1, "r1", true}},
		"a spell that the cache lacks":   {"1 0:Epic, 2", func(s *Subject) { s.Appraisal.Spells[0].Spell = 1 }, Decision{Keep, 1, "r1", true}},
		"doubt never takes":              {"1 5000:é|x", nil, Decision{Leave, 0, "r1", true}},
		"doubt never salvages":           {"1 14:1|2|3|10|0.1, 2", nil, Decision{Keep, 1, "r1", true}},
		"doubt never sells":              {"3 3:1|218103811, 1", nil, Decision{Keep, 1, "r1", true}},
		"doubt whether to leave":         {"0 1:(|1, 3", nil, Decision{Leave, 0, "r1", true}},
		"doubt of the amount":            {"10:5 5000:x, 1", stack, Decision{Keep, 2, "r1", true}},
		"no doubt where the rest fails":  {"1 5000:x 7:2, 2", nil, Decision{Salvage, 1, "r2", false}},
		"no doubt where both ways agree": {"2 5000:x, 2", nil, Decision{Salvage, 1, "r2", false}},
		"no colour without a palette":    {"1 16:1|2|3|10|0.1|0, 2", func(s *Subject) { s.Palettes = nil }, Decision{Salvage, 1, "r2", false}},
		"a pattern that stalls":          {`1 1:^(\w+\s?)*$|1, 2`, func(s *Subject) { s.Item.Name = strings.Repeat("a", 60) + "!" }, Decision{Leave, 0, "r1", true}},
	} {
		s := sword()
		if c.change != nil {
			c.change(s)
		}
		if got := parsed(t, strings.Split(c.rules, ", ")...).Decide(s); got != c.want {
			t.Errorf("%s: it gives %+v, not %+v", name, got, c.want)
		}
	}
}

func TestWhatIsNotSupportedIsNamed(t *testing.T) {
	text := profileText("1 5000:a|b 7:1", "1 15:1|2|3|10|0.1|Coat", "1 14:1|2|3|4|5 9999:true", "4", "1 0:[", "1 6:50", "1 12:0|218103811") + lines("More|3|x")
	for _, file := range []string{text, strings.ReplaceAll(text, "\r", "")} {
		p, err := ParseProfile("a.utl", file)
		if err != nil {
			t.Fatal(err)
		}
		want := []string{"type 5000", "similar colour", "action Read", `pattern "["`, "damage percentage", "property 218103811", `block "More"`}
		if len(p.Unsupported) != len(want) {
			t.Fatalf("it names %q", p.Unsupported)
		}
		for i := range want {
			if !strings.Contains(p.Unsupported[i], want[i]) {
				t.Errorf("%q lacks %q", p.Unsupported[i], want[i])
			}
		}
	}
}

func TestOldAndFaultyProfiles(t *testing.T) {
	p, err := ParseProfile("a.utl", lines("1|Swords|0;3;7|1"))
	if err != nil || p.Decide(sword()).Action != Sell {
		t.Errorf("version 0 gives %+v and %v", p, err)
	}
	for text, want := range map[string]string{
		"uTank2 NAV 1.2":                "a.utl:1: a loot profile of VTClassic begins with",
		"UTL|1|1|a||0;1;1 |9 |Ring |1 ": "a.utl:8: spaces have been added",
		"UTL|2|0":                       "a.utl:2: version 2 is not supported",
		"UTL|1|2|a||0;1":                "a.utl:7: the file ends",
		"UTL|1|1|a||keep":               `a.utl:6: "keep" is not a rule's action`,
		"UTL|1|1|a||0;1;5000|4|x":       "a.utl:8: a requirement of type 5000 is not supported, and its end cannot be found",
		"UTL|1|1|a||0;1;3|9|x|19":       `a.utl:8: "x" is not a value`,
		"UTL|1|1|a||0;2|Keep it||0;1":   "a.utl:8: ",
	} {
		if _, err := ParseProfile("a.utl", lines(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestClasses(t *testing.T) {
	for want, w := range map[int]wire.WeenieDesc{
		2: {Type: wire.ItemArmor | wire.ItemClothing}, 29: {Type: wire.ItemMisc, Flags: wire.DescriptionHealer}, 31: {Type: wire.ItemCaster},
		33: {Type: wire.ItemWritable, Flags: wire.DescriptionBook}, 39: {Type: wire.ItemTinkeringMaterial}, 15: {Type: wire.ItemPromissoryNote},
		42: {Type: wire.ItemWritable, Fields: wire.WeenieHasSpell}, 23: {Type: wire.ItemFletchingIntermediate}, 0: {Type: wire.ItemWritable},
	} {
		if got := classOf(&w); got != want {
			t.Errorf("the class is %d, not %d", got, want)
		}
	}
}

func FuzzProfile(f *testing.F) {
	for _, pair := range requirementPairs {
		f.Add(profileText("10:3 "+pair[0], "2 5000:x "+pair[1]))
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParseProfile("a.utl", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.utl:") {
				t.Errorf("%q lacks the file", err)
			}
			return
		}
		s := sword()
		after := p.Decide(s)
		if after.Action == Examine || after.InDoubt && (after.Action == Sell || after.Action == Salvage) {
			t.Errorf("an item that has been examined gives %+v", after)
		}
		s.Appraisal = nil
		before := p.Decide(s)
		if before.Action != Examine && !before.InDoubt && !after.InDoubt && before.Action != after.Action {
			t.Errorf("it gives %+v without the appraisal, and %+v with it", before, after)
		}
	})
}
