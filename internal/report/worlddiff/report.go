package worlddiff

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/cli"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/inspect"
)

// Kind names the kind of value that differs, or is "record".
func (e Entry) Kind() string { return kindName(e.Key.Kind) }

// ID names the landblock or the record that differs.
func (e Entry) ID() string {
	if e.Key.Kind == kindRecord {
		return e.Key.ID.String()
	}
	return e.Key.Name()
}

// Subject names what an entry is about, as in "A9B4 terrain" or "model 0x01000A2B".
func (e Entry) Subject() string {
	switch {
	case e.Key.Kind == kindRecord:
		return e.Causes[0].String()
	case e.Key.Kind.ByLandblock():
		return e.Key.Name() + " " + e.Key.Kind.String()
	case e.Key.Kind == cache.KindCollision:
		return "model " + e.Key.Name()
	case e.Key.ID == cache.RegionID:
		return e.Key.Kind.String()
	}
	return e.Key.String()
}

// Cause says why the entry differs, or nothing where that is not known.
func (e Entry) Cause() string {
	const shown = 3
	if e.Key.Kind == kindRecord {
		return "" // it is its own cause
	}
	var names []string
	for _, r := range e.Causes[:min(len(e.Causes), shown)] {
		names = append(names, r.String())
	}
	if len(e.Causes) > shown {
		names = append(names, plural.Count(len(e.Causes)-shown, "other record"))
	}
	if names == nil && e.NewCode {
		return "a change in the baking code"
	}
	return strings.Join(names, ", ")
}

// Teleloc returns the command that goes to the entry's place, or nothing.
func (e Entry) Teleloc() string {
	if e.Place == nil {
		return ""
	}
	return inspect.Teleloc(*e.Place)
}

func (e Entry) String() string {
	text := e.Subject() + ": " + e.Summary
	if e.Key.Kind == cache.KindSky && strings.HasPrefix(e.Summary, "group") {
		text = "sky " + e.Summary
	}
	if cause := e.Cause(); cause != "" {
		text += "; caused by " + cause
	}
	return text
}

// Headline sums the diff up in a sentence.
func (d *Diff) Headline() string {
	if len(d.Entries) == 0 {
		return "No differences."
	}
	text := plural.Count(len(d.Entries), "difference")
	if len(d.touched) > 0 {
		text += ", touching " + plural.Count(len(d.touched), "landblock")
	}
	return text + "."
}

// IsReport reports whether a file starts as a diff does, in any format.
func IsReport(start []byte) bool {
	const (
		text     = `^(No|[\d,]+) differences?[.,]`
		json     = `^\{"kind":"\w+","id":"\w+","change":`
		markdown = `^### World diff\r?\n`
		html     = `(?s:^<!DOCTYPE html>.*<title>World diff: )`
	)
	return regexp.MustCompile(text + "|" + json + "|" + markdown + "|" + html).Match(start)
}

// largeDiff is the number of entries beyond which an overview comes first.
const largeDiff = 10

// Overview counts a large diff by kind and names its main causes. It is empty for a small one.
func (d *Diff) Overview() (lines []string) {
	if len(d.Entries) <= largeDiff {
		return nil
	}
	kinds, causes := map[cache.Kind]map[string]int{}, map[cache.Record]int{}
	for _, e := range d.Entries {
		if kinds[e.Key.Kind] == nil {
			kinds[e.Key.Kind] = map[string]int{}
		}
		kinds[e.Key.Kind][e.Change]++
		for _, cause := range e.Causes {
			causes[cause]++
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		var parts []string
		for _, change := range slices.Sorted(maps.Keys(kinds[kind])) {
			parts = append(parts, fmt.Sprint(kinds[kind][change], " ", change))
		}
		lines = append(lines, kindName(kind)+": "+strings.Join(parts, ", "))
	}
	ranked := slices.SortedFunc(maps.Keys(causes), func(a, b cache.Record) int {
		return cmp.Or(causes[b]-causes[a], cmp.Compare(a.Dat, b.Dat), cmp.Compare(a.ID, b.ID))
	})
	const shown = 5
	for _, cause := range ranked[:min(len(ranked), shown)] {
		if causes[cause] > 2 {
			lines = append(lines, fmt.Sprintf("%v is behind %d of them", cause, causes[cause]))
		}
	}
	return lines
}

// WriteText writes the diff for a terminal.
func (d *Diff) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(text string) { _, _ = out.WriteString(cli.Plain(text) + "\n") } // Flush reports it
	line(d.Headline())
	for _, text := range d.Overview() {
		line("  " + text)
	}
	for _, note := range d.Notes {
		line(note)
	}
	if len(d.Entries) > 0 {
		line("")
	}
	for _, e := range d.Entries {
		line(e.String())
		if e.Place != nil {
			line("    " + e.Teleloc())
		}
	}
	return out.Flush()
}
