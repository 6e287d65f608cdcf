package console

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/runtime/client"
)

// EventNames lists what can be printed.
func EventNames() (names []string) {
	for _, e := range []client.Event{
		client.StateChanged{}, client.Chat{}, client.Vitals{}, client.Teleported{}, client.WalkEnded{}, client.ObjectAppeared{}, client.ObjectChanged{},
		client.ObjectLeft{}, client.ObjectMoved{}, client.LandblockLoaded{}, client.LandblockUnloaded{}, client.Tick{},
	} {
		names = append(names, e.EventName())
	}
	return names
}

// chooseEvents by default spares a program the ticks, and a person the moves and landblocks too.
func chooseEvents(asked []string, asJSON bool) (map[string]bool, error) {
	all, wanted := EventNames(), map[string]bool{}
	switch {
	case asked != nil:
	case asJSON:
		asked = all[:slices.Index(all, client.Tick{}.EventName())]
	default:
		asked = all[:slices.Index(all, client.ObjectMoved{}.EventName())]
	}
	for _, name := range asked {
		if name = strings.ToLower(strings.TrimSpace(name)); name != "none" && !slices.Contains(all, name) {
			return nil, fmt.Errorf("%q is not an event; choose from %s, or none", name, strings.Join(all, ", "))
		}
		wanted[name] = true
	}
	return wanted, nil
}

type member struct {
	key   string
	value any
}

func format(e client.Event, at time.Duration, asJSON bool) []byte {
	members, text := describe(e)
	if !asJSON {
		return []byte(strings.TrimRight(cli.Plain(fmt.Sprintf("%7.2f  %-15s  %s", at.Seconds(), e.EventName(), text)), " "))
	}
	line := fmt.Appendf(nil, `{"event":%q,"time":%.3f`, e.EventName(), at.Seconds())
	for _, m := range members {
		line = fields.AppendJSON(fmt.Appendf(line, ",%q:", m.key), m.value)
	}
	return append(line, '}')
}

func describe(event client.Event) (members []member, text string) {
	switch e := event.(type) {
	case client.StateChanged:
		if e.Err != nil {
			return []member{{"state", e.State}, {"error", e.Err.Error()}}, fmt.Sprintf("%s: %v", e.State, e.Err)
		}
		return []member{{"state", e.State}}, string(e.State)
	case client.Chat:
		return []member{{"kind", e.Kind}, {"sender", space.ID(e.Sender)}, {"from", e.From}, {"said", e.Said}, {"line", e.Line}}, e.Line
	case client.Vitals:
		return []member{{"health", e.Health}, {"stamina", e.Stamina}, {"mana", e.Mana}},
			fmt.Sprintf("health %d/%d, stamina %d/%d, mana %d/%d", e.Health.Current, e.Health.Max, e.Stamina.Current, e.Stamina.Max, e.Mana.Current, e.Mana.Max)
	case client.Teleported:
		return describePosition(e.Position)
	case client.WalkEnded:
		members, text = describePosition(e.To)
		return append(members[:2], member{"outcome", e.Outcome}), fmt.Sprintf("%s, going to %s", e.Outcome, text)
	case client.ObjectAppeared:
		return describeObject(e.Object)
	case client.ObjectMoved:
		return describeObject(e.Object)
	case client.ObjectChanged:
		return describeObject(e.Object)
	case client.ObjectLeft:
		return describeObject(e.Object)
	case client.LandblockLoaded:
		return []member{{"landblock", e.Landblock}}, e.Landblock.String()
	case client.LandblockUnloaded:
		return []member{{"landblock", e.Landblock}}, e.Landblock.String()
	}
	return nil, ""
}

func describePosition(p space.Position) ([]member, string) {
	return []member{{"cell", p.Cell}, {"pos", p.Origin}, {"heading", math.Round(10*p.Heading()) / 10}}, fmt.Sprintf("%v %.1f", p.Cell, p.Origin)
}

func describeObject(o client.Object) ([]member, string) {
	where, place := describePosition(o.Position)
	kind := string(o.Kind)
	if o.Dead {
		kind += ", dead"
	} else if o.Open {
		kind += ", open"
	}
	what := []member{{"id", space.ID(o.ID)}, {"name", o.Name}, {"kind", o.Kind}, {"class", o.Class}}
	return slices.Concat(what, where, []member{{"attackable", o.Attackable}, {"dead", o.Dead}, {"open", o.Open}}),
		fmt.Sprintf("%v %s (%s) at %s", o.ID, o.Name, kind, place)
}
