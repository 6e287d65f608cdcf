package client

import (
	"reflect"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/schema"
)

// CharacterOptions is the switches that the server keeps for a character, and the event for a change in them. The fields
// are in the order of wire.Option. Those without a help text are the retail client's own, which a server only stores.
type CharacterOptions struct {
	RepeatAttacks     bool `help:"Repeat attacks"`
	IgnoreAllegiance  bool `help:"Ignore offers of allegiance"`
	IgnoreFellowship  bool `help:"Ignore invitations to fellowships"`
	IgnoreTrade       bool `help:"Ignore requests to trade"`
	NoWeather         bool
	AlwaysDay         bool `help:"Always light the outdoors as at noon"`
	AcceptGifts       bool `help:"Accept items from other players"`
	KeepTargetInView  bool
	Tooltips          bool
	Deceive           bool `help:"Try to deceive those who assess you"`
	Run               bool
	StayInChat        bool
	AdvancedCombat    bool
	AutoTarget        bool
	VividTarget       bool
	ShareExperience   bool `help:"Share experience in fellowships that you found"`
	AcceptLootPermits bool `help:"Accept permission to loot corpses"`
	ShareLoot         bool `help:"Share loot in fellowships that you found"`
	AcceptFellowship  bool `help:"Join fellowships without being asked"`
	SideBySideVitals  bool
	Coordinates       bool
	SpellDurations    bool
	NoBarrierEffects  bool
	DragOpensTrade    bool
	AllegianceLogons  bool `help:"Say when members of the allegiance come and go"`
	Charge            bool `help:"Charge at distant targets"`
	CraftDialog       bool `help:"Ask before crafting, with the chance of success"`
	HearAllegiance    bool `help:"Hear the allegiance's room"`
	ShowBirth         bool `help:"Show others your date of birth"`
	ShowAge           bool `help:"Show others your age"`
	ShowChessRank     bool `help:"Show others your chess rank"`
	ShowFishing       bool `help:"Show others your fishing skill"`
	ShowDeaths        bool `help:"Show others your deaths"`
	Timestamps        bool
	SalvageSeveral    bool
	HearGeneral       bool `help:"Hear the general room"`
	HearTrade         bool `help:"Hear the trade room"`
	HearLFG           bool `help:"Hear the room for finding a group"`
	HearRoleplay      bool `help:"Hear the roleplay room"`
	AppearOffline     bool `help:"Appear offline to friends"`
	ShowTitleCount    bool `help:"Show others how many titles you have"`
	PreferMainPack    bool
	LeadTargets       bool `help:"Aim missiles ahead of moving targets"`
	FastMissiles      bool `help:"Shoot fast missiles"`
	FilterLanguage    bool
	ConfirmRares      bool `help:"Ask before using a rare gem"`
	HearSociety       bool `help:"Hear your society's room"`
	ShowHelm          bool `help:"Show your headgear"`
	NoFog             bool
	MouseTurning      bool
	ShowCloak         bool `help:"Show your cloak"`
	LockWindows       bool
	HearPKDeaths      bool `help:"Hear of the deaths of player killers"`
}

// EventName implements Event.
func (CharacterOptions) EventName() string { return "options" }

// Has reports whether an option is on.
func (o CharacterOptions) Has(option wire.Option) bool {
	v := reflect.ValueOf(o)
	return option < wire.Option(v.NumField()) && v.Field(int(option)).Bool()
}

func optionFields() []schema.Field { return schema.FieldsOf(reflect.TypeFor[CharacterOptions]()) }

// DescribeOption returns an option's name, and what it does or "" for nothing. An unknown one has neither.
func DescribeOption(option wire.Option) (name, help string) {
	if fields := optionFields(); option < wire.Option(len(fields)) {
		return fields[option].Name, fields[option].Help
	}
	return "", ""
}

// Options returns the character's options. Without a character they are those of a new one.
func (c *Client) Options() CharacterOptions { return c.options.now }

// options follows what the client sets, since a server confirms none of it.
type options struct {
	base
	now       CharacterOptions
	published *CharacterOptions // nil without a character
}

func (f *options) reset() {
	f.replace(&wire.PlayerOptions{Options: wire.DefaultOptions, MoreOptions: wire.DefaultMoreOptions})
	f.published = nil
}

func (f *options) replace(stored *wire.PlayerOptions) {
	v := reflect.ValueOf(&f.now).Elem()
	for i := range v.NumField() {
		v.Field(i).SetBool(stored.Has(wire.Option(i)))
	}
}

func (f *options) received(message wire.Message) {
	if m, ok := message.(*wire.PlayerDescription); ok && f.c.State() != Offline {
		f.replace(&m.Options)
		f.publish()
	}
}

func (f *options) sent(message wire.Message) {
	switch m := message.(type) {
	case *wire.SetCharacterOptions:
		f.replace(&m.Options)
	case *wire.SetOption:
		if name, _ := DescribeOption(m.Option); name != "" {
			reflect.ValueOf(&f.now).Elem().Field(int(m.Option)).SetBool(m.Value)
		}
	default:
		return
	}
	f.publish()
}

func (f *options) publish() {
	if f.c.State().inWorld() && (f.published == nil || *f.published != f.now) {
		f.published = new(f.now)
		f.c.emit(f.now)
	}
}

func (f *options) appendPresent(events []Event) []Event {
	if f.published == nil {
		return events
	}
	return append(events, *f.published)
}

// SetOption turns one of the CharacterOptions on or off. The others, and a retail client's layout, stay as they are.
type SetOption struct {
	Option wire.Option
	On     bool
}

func (a SetOption) start(c *Client, r *Request) error {
	if name, _ := DescribeOption(a.Option); name == "" {
		return invalid("there is no option %d", a.Option)
	}
	if err := c.requireState(Playing); err != nil {
		return err
	}
	c.send(&wire.SetOption{Option: a.Option, Value: a.On})
	r.complete()
	return nil
}

// setNamedOption is SetOption for scripts and commands.
type setNamedOption struct {
	Name string `help:"one of the keys of options"`
	On   bool
}

func (a setNamedOption) start(c *Client, r *Request) error {
	for i, field := range optionFields() {
		if strings.EqualFold(field.Name, a.Name) {
			return SetOption{wire.Option(i), a.On}.start(c, r)
		}
	}
	return invalid("there is no option called %q; /option lists them", a.Name)
}

func optionsAPI() []Entry {
	return []Entry{
		event[CharacterOptions]("The character's options have come, or one has changed. Those without a meaning here are the retail client's own.", nil),
		action("set_option", "Turns one of the character's options on or off.", setNamedOption{}, RateRequest),
		getter("options", "The character's options.", (*Client).Options),
	}
}
