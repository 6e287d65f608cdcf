// Package gallery writes a page on which to browse the images, models and sounds of an install.
//
// The page opens from disk, where a browser lets it load nothing but scripts, pictures and sounds. So its data are
// scripts: the list of records is in the page, and the thumbnails, in packs, and the references are beside it.
package gallery

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/dats/catalog"
	"github.com/derethkit/derethkit/internal/platform/userfile"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// packSize is how many thumbnails share a file. A file for each would take minutes to write on Windows.
const packSize = 64

// Options says where a gallery goes, and who is told of the work.
type Options struct {
	Dir       string
	Overwrite bool // replace files that were not written by a gallery, or were edited since
	Progress  func(done, total int64)
	Warn      func(text string) // of a record whose thumbnail is missing or incomplete
}

// Summary says what a gallery holds.
type Summary struct {
	File                             string
	Images, Models, Sounds, Warnings int
}

// card is one record on the page.
type card struct {
	ID      space.ID `json:"id"`
	Dat     string   `json:"dat"`
	Type    string   `json:"type"`
	Detail  string   `json:"detail"`
	Problem string   `json:"problem,omitempty"`
	Sound   string   `json:"sound,omitempty"` // the link to its file
}

// index is what the page knows from the start. Card i has its thumbnail in pack i/PackSize.
type index struct {
	Cards    []card                `json:"cards"`
	Names    map[space.ID][]string `json:"names"`
	PackSize int                   `json:"packSize"`
	Packs    []string              `json:"packs"`
	Users    string                `json:"users"` // the link to the script that has the references
}

// writer gathers the records' results, in order.
type writer struct {
	Options
	page    *userfile.Page
	index   index
	users   users
	pack    []string // thumbnails as data URLs, or empty
	summary Summary
}

// Write writes a gallery as index.html, with a folder of its files. One odd record costs its thumbnail and a warning.
func Write(ctx context.Context, in *catalog.Install, options Options) (Summary, error) {
	w := &writer{Options: options, users: newUsers(), index: index{Cards: []card{}, Names: map[space.ID][]string{}, PackSize: packSize}}
	w.summary.File = filepath.Join(options.Dir, "index.html")
	to := userfile.Output{Earlier: isGallery, Unedited: userfile.IsSealed, Overwrite: options.Overwrite}
	var err error
	if w.page, err = to.NewPage(w.summary.File, "files"); err != nil {
		return w.summary, err
	}
	items, err := in.Select(catalog.Filter{})
	if err != nil {
		return w.summary, err
	}
	var done, total int64
	for _, item := range items {
		total += int64(weightOf(item))
	}
	r := newReader(in)
	err = catalog.Scan(ctx, items, weightOf, r.read, func(result result) error {
		done += int64(weightOf(result.item))
		w.Progress(done, total)
		return w.add(result)
	})
	if err == nil {
		err = w.finish(filepath.Base(in.Dir()))
	}
	return w.summary, err
}

func isGallery(start []byte) bool {
	return bytes.Contains(start, []byte(`<meta name="generator" content="acdat gallery">`))
}

// weightOf counts a thumbnail as so many bytes read, since even a small record's takes a while to draw.
func weightOf(item catalog.Item) int {
	const thumbnailWeight = 16 << 10
	if hasCard(item.Key().Type()) {
		return item.Weight() + thumbnailWeight
	}
	return item.Weight()
}

func hasCard(t record.Type) bool {
	return t == record.TypeRenderSurface || t == record.TypeGfxObj || t == record.TypeSetup || t == record.TypeWave
}

func (w *writer) add(r result) (err error) {
	key := r.item.Key()
	w.users.add(key, r.uses)
	for _, n := range r.names {
		w.addName(n)
	}
	if r.problem != "" {
		w.summary.Warnings++
		w.Warn(fmt.Sprintf("%v: %s", key.Label(), r.problem))
	}
	if !hasCard(key.Type()) {
		return nil
	}
	c := card{ID: key.ID, Dat: key.Dat.String(), Type: key.Type().String(), Detail: r.detail, Problem: r.problem}
	switch key.Type() {
	case record.TypeRenderSurface:
		w.summary.Images++
	case record.TypeWave:
		w.summary.Sounds++
	default:
		w.summary.Models++
	}
	if r.sound != nil {
		if c.Sound, err = w.page.Attach(fmt.Sprintf("%08X%s", uint32(key.ID), r.soundExtension), r.sound); err != nil {
			return err
		}
	}
	w.index.Cards, w.pack = append(w.index.Cards, c), append(w.pack, r.thumbnail)
	if len(w.pack) == packSize {
		return w.savePack()
	}
	return nil
}

func (w *writer) addName(n name) {
	const most = 200 // for one record
	known := w.index.Names[n.of]
	if n.text != "" && len(known) < most && !slices.Contains(known, n.text) {
		w.index.Names[n.of] = append(known, n.text)
	}
}

func (w *writer) savePack() error {
	link, err := w.saveScript(fmt.Sprintf("thumbnails-%d.js", len(w.index.Packs)), w.pack)
	w.index.Packs, w.pack = append(w.index.Packs, link), w.pack[:0]
	return err
}

// saveScript saves a script that hands a value to the page.
func (w *writer) saveScript(name string, value any) (link string, err error) {
	text, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return w.page.Attach(name, fmt.Appendf(nil, "document.currentScript.value = %s;\n", text))
}

func (w *writer) finish(title string) (err error) {
	if len(w.pack) > 0 {
		if err := w.savePack(); err != nil {
			return err
		}
	}
	if w.index.Users, err = w.saveScript("users.js", w.users); err != nil {
		return err
	}
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, map[string]any{
		"Title": title, "Style": template.CSS(pageStyle), "Script": template.JS(pageScript), "Index": w.index,
	})
	if err != nil {
		return err
	}
	return w.page.Save(page.Bytes())
}
