package reference

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/runtime/client"
)

const introduction = `# Events, actions and queries

This page is made from the client's registry by ` + "`make reference`. `acplay api`" + ` prints the same. The names are those of
[Lua](../bots/plugins.md#reference) and of [JSON](../bots.md#in-any-language), and those pages say how values are written.
`

// Markdown returns the reference page.
func Markdown() string {
	p := &page{records: map[string][]client.Field{}}
	p.WriteString(introduction)
	p.section(client.EventEntry, "Events", "Event | Comes when | Values")
	p.section(client.ActionEntry, "Actions", "Action | Does | Arguments | In Lua")
	p.section(client.QueryEntry, "Queries", "Query | Gives | Arguments | Answer")
	p.WriteString("\n## Records\n\n| Record | Values |\n|---|---|\n")
	for done := map[string]bool{}; len(done) < len(p.records); { // one record can name another
		for _, name := range slices.Sorted(maps.Keys(p.records)) {
			if !done[name] {
				done[name] = true
				p.row(name, p.describeAll(p.records[name]))
			}
		}
	}
	return p.String()
}

type page struct {
	strings.Builder
	records map[string][]client.Field // that have been named
}

func (p *page) row(cells ...string) { fmt.Fprintf(&p.Builder, "| %s |\n", strings.Join(cells, " | ")) }

var returns = map[client.Return]string{
	client.ReturnAtEnd: "Waits", client.ReturnAtOnce: "Returns at once", client.ReturnOutcome: "Waits, and returns the outcome",
}

func (p *page) section(kind client.EntryKind, title, header string) {
	fmt.Fprintf(&p.Builder, "\n## %s\n\n| %s |\n|%s\n", title, header, strings.Repeat("---|", 1+strings.Count(header, "|")))
	var previous string
	for _, e := range Entries() {
		values := p.describeAll(e.Fields())
		switch {
		case e.Kind != kind:
		case kind == client.EventEntry && values == previous && len(e.Fields()) > 1:
			p.row("`"+e.Name+"`", e.Help, "The same")
		case kind == client.EventEntry:
			p.row("`"+e.Name+"`", e.Help, values)
		case kind == client.ActionEntry:
			p.row("`"+Signature(e)+"`", e.Help, values, returns[e.Return])
		default:
			p.row("`"+Signature(e)+"`", e.Help, values, p.typeOf(*e.Answer()))
		}
		previous = values
	}
}

func (p *page) describeAll(fields []client.Field) string {
	described := make([]string, len(fields))
	for i, f := range fields {
		notes := []string{p.typeOf(f)}
		if f.Help != "" {
			notes = append(notes, f.Help)
		}
		if f.Default != nil {
			notes = append(notes, fmt.Sprint("by default ", f.Default))
		}
		described[i] = fmt.Sprintf("`%s` (%s)", f.Name, strings.Join(notes, "; "))
	}
	return strings.Join(described, ", ")
}

func (p *page) typeOf(f client.Field) string {
	switch {
	case len(f.OneOf) > 0:
		return strings.Join(f.OneOf, ", ")
	case f.Items != nil:
		return "list of " + p.typeOf(*f.Items)
	case f.Record != "":
		p.records[f.Record] = f.Fields
		return f.Record
	case len(f.Fields) > 0:
		return p.describeAll(f.Fields)
	}
	return f.Type
}
