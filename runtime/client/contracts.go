package client

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/runtime/internal/rules/chat"
)

// Contract is a quest that the character tracks.
type Contract struct {
	ID                uint32
	Name, Description string
	Stage             string        `help:"available, in_progress or done"`
	Progress          string        `help:"the steps done, in the quest's own words"`
	TimeLeft          time.Duration `help:"until its timer runs out, or 0"`
	RepeatsIn         time.Duration `help:"until it can be done again, or 0"`

	Contact   string          `help:"who gives it, or who ends it once it is under way"`
	ContactAt *space.Position `help:"where that person stands"`
	Area      *space.Position `help:"where the quest takes place"`
}

// ContractsChanged comes when a contract begins, moves on or goes.
type ContractsChanged struct{ Contracts []Contract }

// EventName implements Event.
func (ContractsChanged) EventName() string { return "contracts" }

func (e ContractsChanged) text() string {
	var parts []string
	for _, contract := range e.Contracts {
		parts = append(parts, fmt.Sprintf("%s (%s)", contract.Name, cmp.Or(contract.Progress, contract.Stage)))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// Contracts returns the character's contracts, by id.
func (c *Client) Contracts() []Contract { return c.contracts.at(c.gameTime) }

type contracts struct {
	base
	tracked   map[uint32]trackedContract
	changedAt time.Duration
	latest    latest[ContractsChanged]
}

type trackedContract struct {
	wire.Contract
	toldAt time.Duration
}

func (f *contracts) reset()                               { f.tracked = nil }
func (f *contracts) appendPresent(events []Event) []Event { return f.latest.appendPresent(events) }

func (f *contracts) publish() {
	f.latest.publish(f.c, func() ContractsChanged { return ContractsChanged{f.at(f.changedAt)} })
}

func (f *contracts) received(message wire.Message) {
	switch m := message.(type) {
	case *wire.ContractTable:
		f.tracked = nil
		for _, e := range m.Contracts.Entries {
			f.track(e.Value)
		}
	case *wire.ContractUpdate:
		f.track(m.Contract)
		if m.Deleted {
			delete(f.tracked, m.Contract.ID)
		}
	default:
		return
	}
	f.changedAt = f.c.gameTime
	f.publish()
}

func (f *contracts) track(told wire.Contract) {
	if f.tracked == nil {
		f.tracked = map[uint32]trackedContract{}
	}
	f.tracked[told.ID] = trackedContract{told, f.c.gameTime}
}

func (f *contracts) at(now time.Duration) (all []Contract) {
	table, _ := f.c.world.inner.Tables.Contracts() // without the table they go by number
	for _, id := range slices.Sorted(maps.Keys(f.tracked)) {
		all = append(all, f.tracked[id].describe(cmp.Or(table.Contract(id), new(cache.Contract)), now))
	}
	return all
}

func (t trackedContract) describe(quest *cache.Contract, now time.Duration) Contract {
	left := func(seconds float64) time.Duration {
		const century = 100 * 365 * 24 * 3600
		if !(seconds > 0) {
			return 0
		}
		return max(0, time.Duration(min(seconds, century)*float64(time.Second))-(now-t.toldAt))
	}
	c := Contract{
		ID: t.ID, Name: cmp.Or(chat.OneLine(quest.ContractName), fmt.Sprint("Contract ", t.ID)), Description: chat.Plain(quest.Description),
		Stage: "in_progress", TimeLeft: left(t.TimeLeft), RepeatsIn: left(t.RepeatsIn),
		Contact: chat.OneLine(quest.NameNPCStart), ContactAt: knownPosition(quest.LocationNPCStart), Area: knownPosition(quest.LocationQuestArea),
	}
	switch {
	case t.Stage <= wire.ContractAvailable:
		c.Stage = "available"
	case t.Stage == wire.ContractDone:
		c.Stage = "done"
	case quest.NameNPCEnd != "":
		c.Contact, c.ContactAt = chat.OneLine(quest.NameNPCEnd), knownPosition(quest.LocationNPCEnd)
	}
	if t.Stage >= wire.ContractCounting {
		steps := strconv.Itoa(int(t.Stage - wire.ContractCounting))
		c.Progress = strings.ReplaceAll(cmp.Or(chat.OneLine(quest.DescriptionProgress), "%d done"), "%d", steps)
	}
	return c
}

func knownPosition(at space.Position) *space.Position {
	if at.Cell == 0 {
		return nil
	}
	return &at
}

// AbandonContract stops tracking a quest.
type AbandonContract struct {
	Contract uint32 `help:"the id of one of contracts"`
}

func (a AbandonContract) start(c *Client, r *Request) error {
	if err := c.requireState(Playing); err != nil {
		return err
	}
	gone := func() bool {
		_, tracked := c.contracts.tracked[a.Contract]
		return !tracked
	}
	if gone() {
		return invalid("the character has no contract %d", a.Contract)
	}
	r.demand(gone, &wire.AbandonContract{Contract: a.Contract})
	return nil
}

func contractsAPI() []Entry {
	return []Entry{
		event("A contract has begun, moved on or gone.", ContractsChanged.text),
		action("abandon_contract", "Stops tracking a quest.", AbandonContract{}, RateRequest),
		getter("contracts", "The quests that the character tracks.", (*Client).Contracts),
	}
}
