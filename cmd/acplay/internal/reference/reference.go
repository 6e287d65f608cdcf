// Package reference writes the client's registry for people and for programs.
package reference

import (
	"cmp"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
)

var kinds = []client.EntryKind{client.EventEntry, client.ActionEntry, client.QueryEntry}

// Entries returns the events, then the actions and then the queries.
func Entries() []client.Entry {
	return slices.SortedStableFunc(slices.Values(client.Registry()), func(a, b client.Entry) int {
		return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
	})
}

// Row is an entry in JSON.
type Row struct {
	Kind    client.EntryKind `json:"kind"`
	Name    string           `json:"name"`
	Help    string           `json:"help"`
	Fields  []client.Field   `json:"fields"`
	Rate    client.Rate      `json:"rate,omitempty"`
	Returns client.Return    `json:"returns,omitempty"`
	Result  *client.Field    `json:"result,omitempty"`
}

// RowOf returns an entry's row.
func RowOf(e client.Entry) Row {
	return Row{e.Kind, e.Name, e.Help, e.Fields(), e.Rate, e.Return, e.Answer()}
}

// Signature returns an event's name and values, or how Lua calls an action or a query.
func Signature(e client.Entry) string {
	var names, options []string
	for _, f := range e.Fields() {
		switch {
		case f.Option:
			options = append(options, f.Name)
		case f.Optional:
			names = append(names, "["+f.Name+"]")
		default:
			names = append(names, f.Name)
		}
	}
	if e.Kind == client.EventEntry {
		return strings.TrimSuffix(e.Name+": "+strings.Join(names, ", "), ": ")
	}
	if len(options) > 0 {
		names = append(names, "{"+strings.Join(options, ", ")+"}")
	}
	return e.Name + "(" + strings.Join(names, ", ") + ")"
}
