package console

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/runtime/client"
	"github.com/derethkit/derethkit/runtime/internal/schema"
)

// EventNames lists what can be printed.
func EventNames() (names []string) {
	for _, entry := range client.Registry() {
		if entry.Kind == client.EventEntry {
			names = append(names, entry.Name)
		}
	}
	return names
}

// chooseEvents returns the events to print. By default that is all but the ticks and the ends of the plugins' actions,
// and as text also without the moves and the landblocks.
func chooseEvents(asked []string, asJSON bool) (map[string]bool, error) {
	all, wanted := EventNames(), map[string]bool{}
	if asked == nil {
		omitted := []client.Event{client.Tick{}, client.RequestEnded{}}
		if !asJSON {
			omitted = append(omitted, client.ObjectMoved{}, client.LandblockLoaded{}, client.LandblockUnloaded{})
		}
		asked = slices.DeleteFunc(slices.Clone(all), func(name string) bool {
			return slices.ContainsFunc(omitted, func(e client.Event) bool { return e.EventName() == name })
		})
	}
	for _, name := range asked {
		name = strings.ToLower(strings.TrimSpace(name))
		if name != "none" && !slices.Contains(all, name) {
			return nil, fmt.Errorf("%q is not an event; choose from %s, or none", name, strings.Join(all, ", "))
		}
		wanted[name] = true
	}
	return wanted, nil
}

// beginJSON starts an event's line, to which members and a closing brace are still to be added.
func beginJSON(event string, at time.Duration) []byte {
	return fmt.Appendf(nil, `{"event":%q,"time":%.3f`, event, at.Seconds())
}

func formatJSON(e client.Event, at time.Duration) []byte {
	return append(schema.AppendMembers(beginJSON(e.EventName(), at), e), '}')
}

func formatText(entry client.Entry, e client.Event, at time.Duration) []byte {
	text := ""
	if entry.Text != nil {
		text = entry.Text(e)
	}
	return []byte(strings.TrimRight(cli.Plain(fmt.Sprintf("%7.2f  %-15s  %s", at.Seconds(), e.EventName(), text)), " "))
}
