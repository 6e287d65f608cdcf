package worlddiff

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"regexp"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/views"
)

// The most that a report pictures.
const (
	maxLandblocks  = 24
	maxStreetViews = 32
	maxAssets      = 60
	maxSkies       = 8
)

// illustrations is the pictures of a report, whatever its format.
type illustrations struct {
	Map      *areaMap // nil if no landblock is touched
	Sections []*section
	LeftOut  []string // sentences
}

// section is the figures of one landblock, of the assets or of the sky.
type section struct {
	ID, Title string
	Entries   []Entry // the first few that it shows
	Figures   []figure
}

// figure is one thing before and after.
type figure struct {
	Title, Caption, Teleloc string
	Summary                 string // of its entry, which Markdown does not repeat
	Style                   style
	Sides                   [2]picture
}

// style is a kind of figure. It is also the figure's class in the page.
type style string

const (
	styleStreet style = "street"
	styleAbove  style = "above"
	stylePlan   style = "plan"
	styleChart  style = "chart"
	styleModel  style = "model"
	styleImage  style = "image"
)

// picture is one side of a figure.
type picture struct {
	Link string // empty if there is no picture
	Text string // what it shows, or why there is none
	Size image.Point
}

// illustrator makes the illustrations of one diff. Its first error sticks.
type illustrator struct {
	illustrations
	diff    *Diff
	painter *views.Painter
	save    SavePicture
	err     error
}

func (d *Diff) illustrate(ctx context.Context, save SavePicture) (*illustrations, error) {
	il := &illustrator{diff: d, painter: views.New(d.old.cache, d.new.cache), save: save}
	for _, step := range []func(context.Context){il.addPlaces, il.addAssets, il.addSkies, il.addMap} {
		if il.ok(ctx) {
			step(ctx)
		}
	}
	if !d.twoCaches() && len(d.Entries) > 0 {
		il.LeftOut = append(il.LeftOut, "A manifest holds no pictures or positions. Street views, plans and skies need two caches.")
	}
	il.ok(ctx)
	return &il.illustrations, il.err
}

// ok notes any error in drawing, and reports whether there has been none.
func (il *illustrator) ok(ctx context.Context) bool {
	il.fail(il.painter.Err())
	il.fail(ctx.Err())
	return il.err == nil
}

func (il *illustrator) fail(err error) { il.err = cmp.Or(il.err, err) }

func (il *illustrator) noteLeftOut(count int, noun string, limit int) {
	if count > 0 {
		il.LeftOut = append(il.LeftOut, fmt.Sprintf("Not pictured: %s, beyond the limit of %d.", plural.Count(count, "more "+noun), limit))
	}
}

// add gives a figure its pictures and adds it to a section, unless it has none.
func (il *illustrator) add(s *section, f figure, pictures views.Pair) {
	if pictures.Empty() {
		return
	}
	for i, from := range []*side{il.diff.old, il.diff.new} {
		when := [...]string{"before", "after"}[i]
		switch {
		case from.cache == nil:
			f.Sides[i].Text = "A manifest holds no picture."
		case pictures[i] == nil:
			f.Sides[i].Text = "Not there."
		default:
			f.Sides[i] = il.store(s.ID+": "+f.Title+", "+when, pictures[i], f.Style)
		}
	}
	s.Figures = append(s.Figures, f)
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// store saves a picture: as PNG if it has flat colours or exact pixels, and otherwise as JPEG, which is smaller and
// quicker to make.
func (il *illustrator) store(text string, m *image.RGBA, s style) picture {
	var file bytes.Buffer
	name := notInNames.ReplaceAllString(strings.ToLower(text), "-")
	if s == stylePlan || s == styleChart || s == styleImage {
		name += ".png"
		il.fail((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, m))
	} else {
		name += ".jpg"
		il.fail(jpeg.Encode(&file, m, &jpeg.Options{Quality: 88}))
	}
	link, err := il.save(name, file.Bytes())
	il.fail(err)
	return picture{link, text, m.Rect.Size()}
}

func (il *illustrator) addSection(s *section) {
	if len(s.Figures) > 0 {
		il.Sections = append(il.Sections, s)
	}
}

// addAssets pictures models and textures. The kinds take turns, so that a flood of one does not hide the others.
func (il *illustrator) addAssets(ctx context.Context) {
	entries := slices.DeleteFunc(slices.Clone(il.diff.Entries), func(e Entry) bool { return !views.HasPicture(e.Key.Kind) })
	entries = roundRobin(entries, func(e Entry) cache.Kind { return e.Key.Kind })
	shown := entries[:min(len(entries), maxAssets)]
	slices.SortFunc(shown, func(a, b Entry) int { return a.Key.Compare(b.Key) })
	s := &section{ID: "assets", Title: "Models and textures"}
	for i := 0; i < len(shown) && il.ok(ctx); i++ {
		e := shown[i]
		f := figure{Title: e.Key.String(), Summary: e.Summary, Style: styleImage}
		if e.Key.Kind == cache.KindModel || e.Key.Kind == cache.KindCollision {
			f.Style = styleModel
		}
		il.add(s, f, il.painter.Asset(e.Key))
	}
	il.addSection(s)
	il.noteLeftOut(len(entries)-len(shown), "asset", maxAssets)
}

func (il *illustrator) addSkies(context.Context) {
	if !slices.ContainsFunc(il.diff.Entries, func(e Entry) bool { return e.Key.Kind == cache.KindSky }) {
		return
	}
	groups, s := il.painter.ChangedSkies(), &section{ID: "sky", Title: "Sky"}
	for _, group := range groups[:min(len(groups), maxSkies)] {
		f := figure{Title: fmt.Sprint("Day group ", group), Caption: "Arrows mark the keyframes that differ.", Style: styleChart}
		il.add(s, f, il.painter.Sky(group))
	}
	il.addSection(s)
	il.noteLeftOut(len(groups)-maxSkies, "day group", maxSkies)
}

// roundRobin returns the first item of each group, then the second of each, and so on.
func roundRobin[T any, G comparable](items []T, groupOf func(T) G) []T {
	var rounds [][]T
	taken := map[G]int{}
	for _, item := range items {
		round := taken[groupOf(item)]
		taken[groupOf(item)]++
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], item)
	}
	return slices.Concat(rounds...)
}
