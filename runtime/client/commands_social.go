package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/wire"
)

type parser = func(c *Client, rest string) (Action, error)

// socialBuiltins are the game's commands about other players, with the short forms that its players know.
func socialBuiltins() []builtin {
	command := func(names, arguments string, parse parser) builtin {
		return builtin{names, arguments, online, false, parse}
	}
	fixed := func(names string, a Action) builtin {
		return command(names, "", func(*Client, string) (Action, error) { return a, nil })
	}
	channel := func(names, channel string) builtin {
		return command(names, "TEXT", func(_ *Client, rest string) (Action, error) { return SpeakOn{channel, rest}, nil })
	}
	return []builtin{
		command("whisper w send", "NAME, TEXT", parseTell),
		command("rp", "TEXT", func(_ *Client, rest string) (Action, error) { return Reply{rest}, nil }),
		command("retell rt", "TEXT", func(_ *Client, rest string) (Action, error) { return Retell{rest}, nil }),
		{"emotes", "", online | offline, false, listGestures},
		command("afk", "[on|off|TEXT]", parseAway),

		channel("fellow f g group party", "fellowship"), channel("a guild gu", "allegiance"), channel("ab", "broadcast"),
		channel("monarch m", "monarch"), channel("patron p", "patron"), channel("vassals v", "vassals"), channel("covassals c", "covassals"),
		channel("general cg", "general"), channel("ct", "trade"), channel("lfg clfg", "lfg"), channel("roleplay crp", "roleplay"),
		channel("society soc", "society"), channel("olthoi o", "olthoi"),
		command("join", "ROOM", parseListen(true)), command("leave", "ROOM", parseListen(false)),

		command("squelch", "[-account|-TYPE] [NAME]", parseSquelch(true)), command("unsquelch", "[-account|-TYPE] NAME", parseSquelch(false)),
		command("filter", "[-TYPE]", parseFilter(true)), command("unfilter", "-TYPE", parseFilter(false)),
		fixed("messagetypes", inform("The types of text: "+strings.Join(typeNames(wire.SquelchAll), ", ")+".")),
		command("chat", "on|off", parseSwitch(func(on bool) Action { return Filter{"speech", !on} })),
		command("notell", "on|off", parseSwitch(func(on bool) Action { return Filter{"tell", on} })),
		command("friends", "[add|remove NAME]", parseFriends),
		command("friends_add", "NAME", func(_ *Client, rest string) (Action, error) { return AddFriend{rest}, nil }),
		command("friends_remove", "NAME", func(_ *Client, rest string) (Action, error) { return RemoveFriend{rest}, nil }),

		command("fellowship", "[COMMAND]", parseFellowship),
		command("recruit", "[NAME]", onObject(func(_ *Client, id wire.ObjectID) Action { return Recruit{id} })),
		command("swear", "[NAME]", onObject(func(_ *Client, id wire.ObjectID) Action { return Swear{id} })),
		command("allegiance all", "[COMMAND]", parseAllegiance),
		command("house hou", "[COMMAND]", parseHouse),
		command("hslist", "SIZE", func(_ *Client, rest string) (Action, error) { return ManageHouse{Command: "available " + rest}, nil }),

		fixed("lifestone lif ls", Recall{ToLifestone}), fixed("marketplace mar mp", Recall{ToMarketplace}), fixed("hor hr", Recall{ToHouse}),
		fixed("hom hoa", Recall{ToMansion}), fixed("alh ah", Recall{ToHometown}),
		fixed("pkarena pka", Recall{ToPKArena}), fixed("pklarena pla", Recall{ToPKLiteArena}),

		command("title", "[NAME]", parseTitle), command("option", "[NAME on|off]", parseOption),
		fixed("age", serverCommand{new(wire.QueryAge)}), fixed("birth", serverCommand{new(wire.QueryBirth)}),
		fixed("version", serverCommand{new(wire.GetServerVersion)}), fixed("pklite pkl", EnterPKLite{}),
		command("permit", "add|remove NAME", parseCorpseCommand("permit")), command("consent", "COMMAND", parseCorpseCommand("consent")),
	}
}

// firstWord returns it in lower case, with what follows.
func firstWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(line, " ")
	return strings.ToLower(word), strings.TrimSpace(rest)
}

func parseSwitch(act func(on bool) Action) parser {
	return func(_ *Client, rest string) (Action, error) {
		if !strings.EqualFold(rest, "on") && !strings.EqualFold(rest, "off") {
			return nil, errors.New("end that command with on or off")
		}
		return act(strings.EqualFold(rest, "on")), nil
	}
}

// thenInform is an action that says in the chat what has come of it.
type thenInform struct {
	action Action
	words  func(*Client) string
}

func (a thenInform) start(c *Client, r *Request) error {
	r.run(a.action, func() { r.run(inform(a.words(c)), r.complete) })
	return nil
}

func parseListen(on bool) parser {
	return func(_ *Client, room string) (Action, error) {
		words := fmt.Sprintf("You have %s the %s room.", map[bool]string{true: "joined", false: "left"}[on], strings.ToLower(room))
		return thenInform{ListenTo{room, on}, func(*Client) string { return words }}, nil
	}
}

func parseAway(c *Client, rest string) (Action, error) {
	away := SetAway{On: true, Message: rest}
	switch word, text := firstWord(rest); {
	case word == "":
		away = SetAway{On: !c.Away()}
	case text == "" && (word == "on" || word == "off"):
		away = SetAway{On: word == "on"}
	case word == "msg":
		away = SetAway{On: c.Away(), Message: text}
	}
	return thenInform{away, func(c *Client) string {
		if c.Away() {
			return "You are marked as away; /afk ends that."
		}
		return "You are not marked as away."
	}}, nil
}

func listSquelches(c *Client) Action { return inform("Squelched: " + c.Squelches().text() + ".") }

func parseSquelch(on bool) parser {
	return func(c *Client, rest string) (Action, error) {
		if rest == "" {
			return listSquelches(c), nil
		}
		a := Squelch{On: on}
		for strings.HasPrefix(rest, "-") {
			var flag string
			flag, rest = firstWord(rest[1:])
			switch flag {
			case "account":
				a.Account = true
			case "reply":
				rest = c.chat.lastTeller
			default:
				a.Type = flag
			}
		}
		a.Name = rest
		return a, nil
	}
}

func parseFilter(on bool) parser {
	return func(c *Client, rest string) (Action, error) {
		if rest == "" {
			return listSquelches(c), nil
		}
		return Filter{strings.TrimPrefix(rest, "-"), on}, nil
	}
}

func parseFriends(c *Client, rest string) (Action, error) {
	switch word, name := firstWord(rest); {
	case word == "":
		return inform("Your friends: " + FriendsChanged{c.Friends()}.text() + "."), nil
	case word == "add":
		return AddFriend{name}, nil
	case word == "remove" && name == "-all":
		return ClearFriends{}, nil
	case word == "remove":
		return RemoveFriend{name}, nil
	}
	return nil, errors.New("write /friends, /friends add NAME, /friends remove NAME or /friends remove -all")
}

func parseFellowship(c *Client, rest string) (Action, error) {
	word, name := firstWord(rest)
	var fellow wire.ObjectID
	for _, member := range c.fellowship.now.Members {
		if sameName(member.Name, name) {
			fellow = member.ID
		}
	}
	a := map[string]Action{
		"": inform("Your fellowship: " + c.Fellowship().text() + "."), "create": CreateFellowship{name}, "leave": LeaveFellowship{},
		"disband": DisbandFellowship{}, "dismiss": Dismiss{fellow}, "leader": MakeLeader{fellow}, "open": OpenFellowship{true}, "close": OpenFellowship{},
	}[word]
	if a == nil {
		return nil, errors.New("write /fellowship with create NAME, leave, disband, dismiss NAME, leader NAME, open or close; /f TEXT speaks to it")
	}
	return a, nil
}

func parseAllegiance(c *Client, rest string) (Action, error) {
	switch word, text := firstWord(rest); {
	case word == "":
		return thenInform{RefreshAllegiance{}, func(c *Client) string { return "Your allegiance: " + c.Allegiance().text() + "." }}, nil
	case word == "hometown":
		return Recall{ToHometown}, nil
	case word == "broadcast":
		return SpeakOn{"broadcast", text}, nil
	case word == "chat" && !strings.Contains(text, " "):
		return parseSwitch(func(on bool) Action { return ListenTo{"allegiance", on} })(c, text)
	case word == "break":
		return parseBreak(c, text)
	}
	command, argument := allegianceCommands().split(rest)
	return ManageAllegiance{command, argument}, nil
}

func parseBreak(c *Client, name string) (Action, error) {
	allegiance := c.Allegiance()
	bound := allegiance.Vassals
	if allegiance.Patron != nil {
		bound = append(bound, *allegiance.Patron)
	}
	i := slices.IndexFunc(bound, func(m Member) bool { return sameName(m.Name, name) })
	if i < 0 {
		return nil, errors.New("write /allegiance break with the name of your patron or of a vassal")
	}
	return BreakAllegiance{bound[i].ID}, nil
}

func parseHouse(_ *Client, rest string) (Action, error) {
	switch strings.ToLower(rest) {
	case "", "guest list", "storage list":
		return thenInform{RefreshHouse{}, func(c *Client) string { return "Your house: " + c.House().text() + "." }}, nil
	case "recall":
		return Recall{ToHouse}, nil
	case "mansion_recall", "alleg_recall":
		return Recall{ToMansion}, nil
	case "buy":
		return BuyHouse{}, nil
	case "rent":
		return PayRent{}, nil
	case "abandon":
		return nil, errors.New("the house and all that is stored in it would be lost; write /house abandon yes")
	case "abandon yes":
		return AbandonHouse{}, nil
	}
	command, argument := houseCommands().split(rest)
	return ManageHouse{command, argument}, nil
}

func parseCorpseCommand(name string) parser {
	return func(c *Client, rest string) (Action, error) {
		command, argument := corpseCommands().split(name + " " + rest)
		m, err := corpseCommands().message(c, command, argument)
		return serverCommand{m}, err
	}
}

func parseTitle(c *Client, rest string) (Action, error) {
	list := func(c *Client) string { return "Your titles: " + TitlesChanged{c.Titles()}.text() + "." }
	if rest == "" {
		return inform(list(c)), nil
	}
	for _, title := range c.Titles() {
		if strings.EqualFold(title.Name, rest) {
			return thenInform{ShowTitle{title.ID}, list}, nil
		}
	}
	return nil, fmt.Errorf("you have no title called %q; /title lists them", rest)
}

func parseOption(c *Client, rest string) (Action, error) {
	if name, value := firstWord(rest); name != "" {
		return parseSwitch(func(on bool) Action {
			return thenInform{setNamedOption{name, on}, func(*Client) string { return fmt.Sprintf("The option %s is %s.", name, strings.ToLower(value)) }}
		})(c, value)
	}
	names := map[bool][]string{}
	for i, field := range optionFields() {
		if field.Help != "" {
			on := c.Options().Has(wire.Option(i))
			names[on] = append(names[on], field.Name)
		}
	}
	return inform(fmt.Sprintf("On: %s.\nOff: %s.", strings.Join(names[true], ", "), strings.Join(names[false], ", "))), nil
}
