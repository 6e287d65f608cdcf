package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// mode is where a client's messages come from, as a set.
type mode uint8

const (
	online mode = 1 << iota
	offline
	replaying

	anyMode = online | offline | replaying
)

func (c *Client) mode() mode {
	switch {
	case c.playback() != nil:
		return replaying
	case c.State() == Offline:
		return offline
	}
	return online
}

// builtin is a slash command of the client. It only constructs an action.
type builtin struct {
	names     string // separated by spaces; help shows the first
	arguments string
	modes     mode
	// reserved marks those of the first release. They also work after @, and no plugin may take their names. A newer
	// command gives way to a plugin's, which may have had the name first.
	reserved bool
	parse    func(c *Client, rest string) (Action, error)
}

func builtins() []builtin {
	always := func(a Action) func(*Client, string) (Action, error) {
		return func(*Client, string) (Action, error) { return a, nil }
	}
	return append([]builtin{
		{"say s", "TEXT", online | offline, true, func(_ *Client, rest string) (Action, error) { return talk{rest, true}, nil }},
		{"tell t", "NAME, TEXT", online, true, parseTell},
		{"reply r", "TEXT", online, true, func(_ *Client, rest string) (Action, error) { return Reply{rest}, nil }},
		{"emote e em me", "TEXT", online, true, func(_ *Client, rest string) (Action, error) { return Emote{rest}, nil }},
		{"wave", "", online, true, always(Wave{})},
		{"select", "NAME", online, false, onObject(func(_ *Client, id wire.ObjectID) Action { return Select{id} })},
		{"use", "[NAME]", online, false, onObject(func(_ *Client, id wire.ObjectID) Action { return Use{Object: id} })},
		{"attack", "[NAME]", online, false, onObject(func(c *Client, id wire.ObjectID) Action { return Attack{id, wire.AttackMedium, c.combat.power} })},
		{"cast", "SPELL", online, false, parseCast},
		{"fillcomps", "", online, false, always(FillComponents{})},
		{"corpse cor", "", online, false, parseCorpse},
		{"nav", "FILE, or stop", online | offline, false, parseNav},
		{"loot", "[FILE]", online, false, parseLoot},
		{"pause", "", replaying, true, func(c *Client, _ string) (Action, error) { return Pause{!c.playback().paused}, nil }},
		{"speed", "FACTOR", replaying, true, parseSpeed},
		{"seek", "TIME", replaying, true, parseSeek},
		{"loc", "", anyMode, true, func(c *Client, _ string) (Action, error) {
			return inform("Your location is: " + c.body.Position().String()), nil
		}},
		{"tele", "PLACE", offline, true, parseTeleport},
		{"go", "PLACE", online | offline, false, parseGo},
		{"die", "", online, true, always(Die{})},
		{"logoff logout", "", online, true, always(LogOff{})},
		{"logoff logout", "", offline, true, always(Quit{})},
		{"quit", "", anyMode, true, always(Quit{})},
		{"day", "", online, false, func(c *Client, _ string) (Action, error) {
			if c.options.now.AlwaysDay {
				c.notice("Nights are dark again.")
			} else {
				c.notice("Nights are now as bright as day.")
			}
			return SetOption{wire.OptionAlwaysDay, !c.options.now.AlwaysDay}, nil
		}},
		{"?", "", anyMode, true, parseHelp},
	}, socialBuiltins()...)
}

func (b builtin) isNamed(name string) bool { return slices.Contains(strings.Fields(b.names), name) }

func parseTell(_ *Client, rest string) (Action, error) {
	name, text, _ := strings.Cut(rest, ",")
	return Tell{name, text}, nil
}

func parseSpeed(_ *Client, rest string) (Action, error) {
	speed, _ := strconv.ParseFloat(rest, 64)
	if !(speed >= MinSpeed && speed <= MaxSpeed) {
		return nil, fmt.Errorf("%q is not a speed; choose from %v to %v", rest, MinSpeed, MaxSpeed)
	}
	return SetSpeed{speed}, nil
}

func parseSeek(_ *Client, rest string) (Action, error) {
	to, err := time.ParseDuration(rest)
	if err != nil {
		return nil, fmt.Errorf("%q is not a time; write it as 1m30s", rest)
	}
	return Seek{to}, nil
}

func parseTeleport(_ *Client, rest string) (Action, error) {
	place, err := space.ParsePlace(rest)
	return Teleport{place}, err
}

// onObject parses the name of the nearest such object, or its id. With neither it takes the selection.
func onObject(act func(*Client, wire.ObjectID) Action) func(*Client, string) (Action, error) {
	return func(c *Client, name string) (Action, error) {
		if name == "" && c.Selection().Object == 0 {
			return nil, errors.New("nothing is selected; select something, or give its name")
		}
		if name == "" {
			return act(c, c.Selection().Object), nil
		}
		objects := c.Objects()
		i := slices.IndexFunc(objects, func(o Object) bool { return strings.EqualFold(o.Name, name) || strings.EqualFold(o.ID.String(), name) })
		if i >= 0 {
			return act(c, objects[i].ID), nil
		}
		i = slices.IndexFunc(objects, func(o Object) bool { return strings.Contains(strings.ToLower(o.Name), strings.ToLower(name)) })
		if i >= 0 {
			return nil, fmt.Errorf("%w called %q in sight; give the whole name, such as %s", ErrNoObject, name, objects[i].Name)
		}
		return nil, fmt.Errorf("%w called %q in sight", ErrNoObject, name)
	}
}

// parseHelp lists the commands, or explains one.
func parseHelp(c *Client, rest string) (Action, error) {
	name := strings.ToLower(strings.TrimPrefix(rest, "/"))
	if name == "" {
		return inform(c.commandList()), nil
	}
	if added, found := c.addedCommand(name); found {
		return inform(strings.TrimSuffix("/"+name+": "+added.Help, ": ")), nil
	}
	for _, b := range builtins() {
		if b.isNamed(name) && b.modes&c.mode() != 0 {
			return inform(strings.TrimSpace("/" + strings.ReplaceAll(b.names, " ", ", /") + " " + b.arguments)), nil
		}
	}
	return nil, invalid("there is no command /%s here; /? lists them", name)
}

func (c *Client) commandList() string {
	var names []string
	for _, b := range builtins() {
		if b.modes&c.mode() != 0 && b.names != "?" {
			names = append(names, "/"+strings.Fields(b.names)[0])
		}
	}
	for _, added := range c.Commands() {
		names = append(names, "/"+added.Name)
	}
	slices.Sort(names)
	list := strings.Join(slices.Compact(names), " ") + ". /? NAME shows how to write one."
	switch c.mode() {
	case online:
		return list + " Any other / or @ command goes to the server."
	case offline:
		return list + " Other commands need a server."
	default:
		return list
	}
}

// splitCommand returns the lower-case name of a line's command and what follows, or false if the line is speech.
func splitCommand(line string) (name, rest string, isCommand bool) {
	if !strings.HasPrefix(line, "/") && !strings.HasPrefix(line, "@") {
		return "", "", false
	}
	name, rest, _ = strings.Cut(line[1:], " ")
	return strings.ToLower(name), strings.TrimSpace(rest), true
}

// ParseLine returns the action that Say would do for a line, or nil for an empty one.
func (c *Client) ParseLine(line string) (Action, error) {
	if err := chat.CheckLength(line); err != nil {
		return nil, err
	}
	line = chat.OneLine(line)
	name, rest, isCommand := splitCommand(line)
	switch {
	case line == "":
		return nil, nil
	case !isCommand:
		return c.parseSpeech(line), nil
	}
	for _, b := range builtins() {
		if b.isNamed(name) && b.modes&c.mode() != 0 && (b.reserved || line[0] == '/') {
			return b.parse(c, rest)
		}
	}
	if c.mode() == offline {
		return nil, notNow("/%s needs a server; /? lists the commands", name)
	}
	return talk{"@" + line[1:], true}, nil
}

// Say takes a line as it is typed into the chat: speech, or a command such as "/tell Wren, hello". It ends as the
// command does. The commands that were added with AddCommand are left out.
type Say struct{ Line string }

// Say is Do for Say.
func (c *Client) Say(line string) error { return c.do(Say{line}) }

func (a Say) start(c *Client, r *Request) error {
	action, err := c.ParseLine(a.Line)
	switch {
	case err != nil:
		return err
	case action == nil:
		r.complete()
	default:
		r.run(action, r.complete)
	}
	return nil
}

// EnterLine is Say with the commands that were added, as a person's typing is.
type EnterLine struct{ Line string }

func (a EnterLine) start(c *Client, r *Request) error {
	line := chat.OneLine(a.Line)
	name, rest, _ := splitCommand(line)
	added, found := c.addedCommand(name)
	if !found || line[0] != '/' {
		return Say(a).start(c, r)
	}
	if err := added.Run(rest); err != nil {
		return err
	}
	r.complete()
	return nil
}

// Command is a slash command that a program or a plugin adds.
type Command struct {
	Name, Help string
	Owner      string // who added it, for messages
	// Fallback gives way to any other command of its name, whenever that is added.
	Fallback bool
	// Run gets the rest of the line. Its error refuses the line.
	Run func(rest string) error
}

// AddCommand adds a command for EnterLine, in any case of letters. It may hide one of the client's own, unless that is
// as old as the first release.
func (c *Client) AddCommand(command Command) (remove func(), err error) {
	const longest = 32
	name := strings.ToLower(strings.TrimPrefix(command.Name, "/"))
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	key := commandKey{name, command.Fallback}
	other, taken := c.commands[key]
	reserved := slices.ContainsFunc(builtins(), func(b builtin) bool { return b.reserved && b.isNamed(name) })
	switch {
	case name == "" || len(name) > longest || strings.ContainsFunc(name, isOdd):
		return nil, fmt.Errorf("%.40q cannot name a command; use one word of up to %d letters and digits", name, longest)
	case reserved || taken && other.Owner == "":
		return nil, fmt.Errorf("/%s is one of the game's own commands; choose another name", name)
	case taken:
		return nil, fmt.Errorf("/%s is already a command of %s; choose another name", name, other.Owner)
	}
	command.Name = name
	c.commands[key] = command
	return sync.OnceFunc(func() { delete(c.commands, key) }), nil
}

// Commands returns those that were added, by name.
func (c *Client) Commands() []Command {
	var commands []Command
	for key := range c.commands {
		command, _ := c.addedCommand(key.name)
		if command.Fallback == key.fallback {
			commands = append(commands, command)
		}
	}
	slices.SortFunc(commands, func(a, b Command) int { return cmp.Compare(a.Name, b.Name) })
	return commands
}

type commandKey struct {
	name     string
	fallback bool
}

func (c *Client) addedCommand(name string) (Command, bool) {
	command, found := c.commands[commandKey{name, false}]
	if !found {
		command, found = c.commands[commandKey{name, true}]
	}
	return command, found
}
