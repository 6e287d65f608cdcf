package bake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/report/manifest"
	"github.com/derethkit/derethkit/internal/report/worldcheck"
	"github.com/derethkit/derethkit/internal/report/worlddiff"
)

// DiffOptions says what to compare.
type DiffOptions struct {
	Old, New     string   // each a cache's folder or a manifest
	Only, Ignore []string // kinds, as Info names them
	Tolerance    float32  // metres of movement to ignore; it needs a cache on both sides
	Notes        Notes    // told what the JSON format has no line for, such as a new iteration; may be nil
	// Spawns are ACE's SQL files, or folders of them, whose spawns the Markdown and HTML formats check.
	Spawns []string
	// OldSpawns are those of the old side. Without them it has the same, so a misplaced new spawn is only a warning.
	OldSpawns []string
	// SavePicture stores a picture of a Markdown report, and returns the link to it. Without it that has none.
	SavePicture func(name string, content []byte) (link string, err error)
}

// Change is one difference between two bakes.
type Change struct {
	Kind    string     `json:"kind"`   // as Info names it, or "record" for one that no changed value stands for
	ID      string     `json:"id"`     // a landblock, or the id of a record
	Change  string     `json:"change"` // added, removed or changed
	Summary string     `json:"summary"`
	Causes  []space.ID `json:"causes"`     // the records behind it; empty if a side is a manifest
	Dats    []string   `json:"cause_dats"` // the dat of each cause
	Teleloc string     `json:"teleloc"`    // a command that goes there; empty if it has no place
}

// Diff says what changed in the world between two bakes: landblocks first, then assets, each by id.
func Diff(ctx context.Context, options DiffOptions) ([]Change, error) {
	return WriteDiff(ctx, io.Discard, DiffJSON, options)
}

// DiffFormat is a way of writing a diff.
type DiffFormat string

// The formats.
const (
	DiffText     DiffFormat = "text"
	DiffJSON     DiffFormat = "json" // a Change on each line
	DiffMarkdown DiffFormat = "markdown"
	DiffHTML     DiffFormat = "html" // one page, with pictures and the findings of a check
)

// WriteDiff is Diff that also writes a report.
func WriteDiff(ctx context.Context, w io.Writer, format DiffFormat, options DiffOptions) ([]Change, error) {
	if !slices.Contains([]DiffFormat{DiffText, DiffJSON, DiffMarkdown, DiffHTML}, format) {
		return nil, fmt.Errorf("%q is not a format; choose text, json, markdown or html", format)
	}
	if len(options.Spawns) > 0 && format != DiffMarkdown && format != DiffHTML {
		return nil, errors.New("only the markdown and html formats check spawns; choose one, or use 'acbake check --spawns'")
	}
	spawns, err := worldcheck.ReadSpawns(options.Spawns, options.OldSpawns, func(text string) { options.Notes.say("warning: %s", text) })
	if err != nil {
		return nil, err
	}
	d, err := worlddiff.Compare(ctx, worlddiff.Options{
		Old: options.Old, New: options.New, Only: options.Only, Ignore: options.Ignore, Tolerance: options.Tolerance, Spawns: spawns,
	})
	if err != nil {
		return nil, err
	}
	changes := make([]Change, len(d.Entries))
	for i, e := range d.Entries {
		c := Change{e.Kind(), e.ID(), e.Change, e.Summary, []space.ID{}, []string{}, e.Teleloc()}
		for _, cause := range e.Causes {
			c.Causes, c.Dats = append(c.Causes, cause.ID), append(c.Dats, cause.Dat)
		}
		changes[i] = c
	}
	switch format {
	case DiffText:
		err = d.WriteText(w)
	case DiffMarkdown:
		err = d.WriteMarkdown(ctx, w, options.SavePicture)
	case DiffHTML:
		err = d.WriteHTML(ctx, w)
	case DiffJSON:
		for _, note := range d.Notes {
			options.Notes.say("%s", note)
		}
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		for i := 0; i < len(changes) && err == nil; i++ {
			err = encoder.Encode(changes[i])
		}
	}
	return changes, errors.Join(err, d.Close())
}

// WriteManifest writes the digests of the cache in a folder as sorted text, which Diff takes in place of that cache.
func WriteManifest(w io.Writer, dir string) error {
	c, err := cache.Open(dir)
	if err != nil {
		return err
	}
	m, err := manifest.Of(c)
	if err == nil {
		err = m.Write(w)
	}
	return errors.Join(err, c.Close())
}
