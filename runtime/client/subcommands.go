package client

import (
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

// subcommand is one of the commands under /allegiance, /house and the like. It only constructs a message.
type subcommand struct {
	words    string
	argument string // what must follow them, or "" for nothing
	message  func(argument string) wire.Message
}

type subcommands []subcommand

func bare(words string, m wire.Message) subcommand {
	return subcommand{words, "", func(string) wire.Message { return m }}
}

func named(words string, message func(name string) wire.Message) subcommand {
	return subcommand{words, "NAME", message}
}

// cutWords returns what follows some words at the start of a line, in any case of letters.
func cutWords(line, words string) (rest string, found bool) {
	for word := range strings.FieldsSeq(words) {
		first, after, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !strings.EqualFold(first, word) {
			return "", false
		}
		line = after
	}
	return strings.TrimSpace(line), true
}

// split takes the longest command that a line begins with. If there is none, the whole line is the command.
func (all subcommands) split(line string) (command, argument string) {
	for _, s := range all {
		if rest, found := cutWords(line, s.words); found && len(s.words) > len(command) {
			command, argument = s.words, rest
		}
	}
	if command == "" {
		return line, ""
	}
	return command, argument
}

func (all subcommands) usage() string {
	var usages []string
	for _, s := range all {
		usages = append(usages, strings.TrimSpace(s.words+" "+s.argument))
	}
	return strings.Join(usages, ", ")
}

func (all subcommands) message(c *Client, command, argument string) (wire.Message, error) {
	argument, err := c.outgoing(argument)
	if err != nil {
		return nil, err
	}
	for _, s := range all {
		switch {
		case !strings.EqualFold(s.words, command):
		case (argument == "") != (s.argument == ""):
			return nil, invalid("write it as: %s", subcommands{s}.usage())
		default:
			return s.message(argument), nil
		}
	}
	return nil, invalid("%q is not among the commands, which are: %s", command, all.usage())
}

// ManageAllegiance does one of the commands of an allegiance's officers. The server answers in the chat.
type ManageAllegiance struct {
	Command  string `help:"the words after /allegiance, such as motd set or ban add"`
	Argument string `api:",optional" help:"the name or the text that the command takes"`
}

func (a ManageAllegiance) start(c *Client, r *Request) error {
	m, err := allegianceCommands().message(c, a.Command, a.Argument)
	if err != nil {
		return err
	}
	r.run(serverCommand{m}, func() { r.run(RefreshAllegiance{}, r.complete) })
	return nil
}

func allegianceCommands() subcommands {
	lock := func(c wire.LockCommand) wire.Message { return &wire.DoAllegianceLockAction{Command: c} }
	house := func(c wire.AllegianceHouseCommand) wire.Message { return &wire.DoAllegianceHouseAction{Command: c} }
	all := subcommands{
		named("info", func(n string) wire.Message { return &wire.AllegianceInfoRequest{Name: n} }),
		bare("motd", new(wire.QueryMotd)),
		{"motd set", "TEXT", func(t string) wire.Message { return &wire.SetMotd{Text: t} }},
		bare("motd clear", new(wire.ClearMotd)),
		bare("name", new(wire.QueryAllegianceName)),
		named("name set", func(n string) wire.Message { return &wire.SetAllegianceName{Name: n} }),
		bare("name clear", new(wire.ClearAllegianceName)),
		named("boot", func(n string) wire.Message { return &wire.BreakAllegianceBoot{Name: n} }),
		named("boot -account", func(n string) wire.Message { return &wire.BreakAllegianceBoot{Name: n, Account: true} }),
		bare("ban list", new(wire.ListAllegianceBans)),
		named("ban add", func(n string) wire.Message { return &wire.AddAllegianceBan{Name: n} }),
		named("ban remove", func(n string) wire.Message { return &wire.RemoveAllegianceBan{Name: n} }),
		named("chat kick", func(n string) wire.Message { return &wire.AllegianceChatBoot{Name: n} }),
		named("chat gag", func(n string) wire.Message { return &wire.AllegianceChatGag{Name: n, Gagged: true} }),
		named("chat ungag", func(n string) wire.Message { return &wire.AllegianceChatGag{Name: n} }),
		bare("lock", lock(wire.LockCheck)), bare("lock on", lock(wire.LockOn)), bare("lock off", lock(wire.LockOff)),
		bare("lock bypass list", lock(wire.LockListApproved)), bare("lock bypass clear", lock(wire.LockClearApproved)),
		named("lock bypass", func(n string) wire.Message { return &wire.SetAllegianceApprovedVassal{Name: n} }),
		bare("house", house(wire.AllegianceHouseCheck)),
		bare("house guest open", house(wire.AllegianceHouseOpen)), bare("house guest close", house(wire.AllegianceHouseClose)),
		bare("house storage open", house(wire.AllegianceHouseOpenStorage)), bare("house storage close", house(wire.AllegianceHouseCloseStorage)),
		bare("officer list", new(wire.ListAllegianceOfficers)), bare("officer clear", new(wire.ClearAllegianceOfficers)),
		named("officer remove", func(n string) wire.Message { return &wire.RemoveAllegianceOfficer{Name: n} }),
		bare("title list", new(wire.ListAllegianceOfficerTitles)), bare("title clear", new(wire.ClearAllegianceOfficerTitles)),
	}
	for i, digit := range []string{"1", "2", "3"} {
		level := wire.OfficerSpeaker + wire.OfficerLevel(i)
		all = append(all,
			named("officer add "+digit, func(n string) wire.Message { return &wire.SetAllegianceOfficer{Name: n, Level: level} }),
			subcommand{"title set " + digit, "TEXT", func(t string) wire.Message { return &wire.SetAllegianceOfficerTitle{Level: level, Title: t} }},
		)
	}
	return all
}

// ManageHouse does one of the commands of a house's owner. The server answers in the chat.
type ManageHouse struct {
	Command  string `help:"the words after /house, such as guest add or hooks off"`
	Argument string `api:",optional" help:"the name that the command takes"`
}

func (a ManageHouse) start(c *Client, r *Request) error {
	m, err := houseCommands().message(c, a.Command, a.Argument)
	if err != nil {
		return err
	}
	r.run(serverCommand{m}, func() { r.run(RefreshHouse{}, r.complete) })
	return nil
}

func houseCommands() subcommands {
	all := subcommands{
		bare("open", &wire.SetOpenHouseStatus{Open: true}), bare("close", new(wire.SetOpenHouseStatus)),
		named("guest add", func(n string) wire.Message { return &wire.AddPermanentGuest{Name: n} }),
		named("guest remove", func(n string) wire.Message { return &wire.RemovePermanentGuest{Name: n} }),
		bare("guest remove_all", new(wire.RemoveAllPermanentGuests)),
		bare("guest add_allegiance", &wire.ModifyAllegianceGuestPermission{Allowed: true}),
		bare("guest remove_allegiance", new(wire.ModifyAllegianceGuestPermission)),
		named("storage add", func(n string) wire.Message { return &wire.ChangeStoragePermission{Name: n, Allowed: true} }),
		named("storage remove", func(n string) wire.Message { return &wire.ChangeStoragePermission{Name: n} }),
		bare("storage add_all", new(wire.AddAllStoragePermission)), bare("storage remove_all", new(wire.RemoveAllStoragePermission)),
		bare("storage add_allegiance", &wire.ModifyAllegianceStoragePermission{Allowed: true}),
		bare("storage remove_allegiance", new(wire.ModifyAllegianceStoragePermission)),
		named("boot", func(n string) wire.Message { return &wire.BootSpecificHouseGuest{Name: n} }),
		bare("boot_all", new(wire.BootEveryone)),
		bare("hooks on", &wire.SetHooksVisibility{Visible: true}), bare("hooks off", new(wire.SetHooksVisibility)),
	}
	for size := wire.HouseCottage; size <= wire.HouseApartment; size++ {
		all = append(all, bare("available "+houseSize(size), &wire.ListAvailableHouses{Type: size}))
	}
	return all
}

// corpseCommands are about who may loot whose corpse.
func corpseCommands() subcommands {
	return subcommands{
		named("permit add", func(n string) wire.Message { return &wire.AddPlayerPermission{Name: n} }),
		named("permit remove", func(n string) wire.Message { return &wire.RemovePlayerPermission{Name: n} }),
		bare("consent on", &wire.SetOption{Option: wire.OptionAcceptLootPermits, Value: true}),
		bare("consent off", &wire.SetOption{Option: wire.OptionAcceptLootPermits}),
		bare("consent who", new(wire.DisplayPlayerConsentList)), bare("consent clear", new(wire.ClearPlayerConsentList)),
		named("consent remove", func(n string) wire.Message { return &wire.RemoveFromPlayerConsentList{Name: n} }),
	}
}
