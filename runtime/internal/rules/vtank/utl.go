package vtank

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// Profile is a .utl file.
type Profile struct {
	Rules []Rule // those that are not disabled
	// Unsupported describes each rule or part of the file that cannot be applied in full.
	Unsupported []string
}

// Rule fits an item that meets all its requirements.
type Rule struct {
	Name   string
	Action Action
	// UpTo, for Keep, is how many of the item's name to have at most, or -1 for any number.
	UpTo         int
	requirements []requirement
}

// Action is what to do with an item.
type Action string

// The actions.
const (
	Leave   Action = "leave"
	Keep    Action = "keep"
	Salvage Action = "salvage"
	Sell    Action = "sell"
	// Examine is no rule's action, but a Decision that waits for an appraisal.
	Examine Action = "examine"
)

// profileReader reads the rules of one file.
type profileReader struct {
	lineReader
	hasLengths  bool                // it is of version 1, whose requirements each begin with their length
	patterns    map[string]*pattern // by their text, since many rules share one
	disabled    bool                // of the rule that is being read, as is the next
	unsupported []string
}

// ParseProfile reads a .utl. An error begins with the file and the line.
func ParseProfile(file, text string) (*Profile, error) {
	r := &profileReader{lineReader: lineReader{file: file, rest: text}, patterns: map[string]*pattern{}}
	p := new(Profile)
	count := r.readHeader()
	for number := 1; number <= count && r.err == nil; number++ {
		rule := r.readRule()
		if r.disabled {
			continue
		}
		p.Rules = append(p.Rules, rule)
		if len(r.unsupported) > 0 {
			p.Unsupported = append(p.Unsupported, fmt.Sprintf("rule %d, %.60q, has %s", number, rule.Name, strings.Join(r.unsupported, " and ")))
		}
	}
	p.Unsupported = append(p.Unsupported, r.readBlocks()...)
	if r.err != nil {
		return nil, r.err
	}
	return p, nil
}

// readHeader returns the number of rules, which is the whole header of version 0.
func (r *profileReader) readHeader() int {
	first := r.word("the header")
	if first != "UTL" {
		if first == "" || strings.Trim(first, "0123456789") != "" {
			r.fail(`a loot profile of VTClassic begins with "UTL", not %.40q`, first)
		}
		return r.parseInteger(first, "the number of rules")
	}
	version := r.count("the version")
	if version > 1 {
		r.fail("version %d is not supported; only 0 and 1 are", version)
	}
	r.hasLengths = version == 1
	return r.count("the number of rules")
}

func (r *profileReader) readRule() Rule {
	r.disabled, r.unsupported = false, nil
	rule := Rule{Name: r.word("a rule's name"), UpTo: -1}
	if r.hasLengths {
		r.text("a rule's expression") // VTClassic never evaluates it
	}
	summary := r.text("a rule's action")
	fields := strings.Split(summary, ";") // a priority that VTClassic ignores, the action, and each requirement's type
	if len(fields) < 2 {
		r.fail(`%.40q is not a rule's action and types, such as "0;1;7"`, summary)
		return rule
	}
	var types []int
	for _, field := range fields[2:] {
		types = append(types, r.parseInteger(field, "the type of a requirement"))
	}
	r.readAction(&rule, r.parseInteger(fields[1], "an action"))
	for _, kind := range types {
		rule.requirements = append(rule.requirements, r.readRequirement(kind))
	}
	return rule
}

func (r *profileReader) readAction(rule *Rule, action int) {
	const leave, keep, salvage, sell, read, keepUpTo = 0, 1, 2, 3, 4, 10
	switch action {
	case leave:
		rule.Action = Leave
	case keep:
		rule.Action = Keep
	case salvage:
		rule.Action = Salvage
	case sell:
		rule.Action = Sell
	case keepUpTo:
		rule.Action, rule.UpTo = Keep, max(0, r.integer("how many to keep"))
	case read:
		rule.Action = Leave // as in VTClassic, which also leaves an item for an unknown action
		r.noteUnsupported("the action Read")
	default:
		rule.Action = Leave
		r.noteUnsupported("the action %d", action)
	}
}

// noteUnsupported notes what is not supported in the rule that is being read.
func (r *profileReader) noteUnsupported(format string, values ...any) requirement {
	const most = 5
	if what := fmt.Sprintf(format, values...); len(r.unsupported) < most && !slices.Contains(r.unsupported, what) {
		r.unsupported = append(r.unsupported, what)
	}
	return func(*Subject) verdict { return unknowable }
}

// skip passes over so many characters, and reports whether they end with a line. The length was counted with CRLF and in
// UTF-16, whatever has become of the file since.
func (r *profileReader) skip(length int) bool {
	for length > 0 && r.rest != "" && r.err == nil {
		length -= len(utf16.Encode([]rune(r.text("")))) + len("\r\n")
	}
	return length == 0
}

// readBlocks describes what follows the rules, except the settings for joining bags of salvage, which every file has.
func (r *profileReader) readBlocks() (unknown []string) {
	for !r.atEnd() && r.err == nil {
		name := r.word("a block's name")
		line := r.number
		r.skip(r.count("the length of a block after the last rule"))
		if name != "SalvageCombine" {
			unknown = append(unknown, fmt.Sprintf("line %d begins the block %.40q", line, name))
		}
	}
	return unknown
}
