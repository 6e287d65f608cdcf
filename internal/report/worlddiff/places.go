package worlddiff

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/platform/plural"
	"github.com/derethkit/derethkit/internal/report/inspect"
	"github.com/derethkit/derethkit/internal/report/views"
)

// maxSpots is how many of one entry's changes are looked at for street views.
const maxSpots = 256

// placeSection is the section of a landblock in which something differs.
type placeSection struct {
	section
	block    space.Landblock
	outdoors bool                  // whether its own terrain or what stands on that differs
	rooms    map[space.CellID]bool // those that differ
}

// priorityOf orders entries by how much their pictures tell: what was put there by hand comes before what follows from
// it. It is 0 for one that has no picture of a place.
func priorityOf(e Entry) int {
	switch kind := e.Key.Kind; {
	case kind == cache.KindObjects, kind == cache.KindCells:
		return 4
	case kind == cache.KindTerrain:
		return 3
	case kind == cache.KindScenery:
		return 1
	case e.Place != nil && (views.HasPicture(kind) && kind != cache.KindCollision || kind == cache.KindEnvironment):
		return 2
	}
	return 0
}

func (e Entry) landblock() space.Landblock {
	if e.Key.Kind.ByLandblock() {
		return e.Key.Landblock()
	}
	return e.Place.Cell.Landblock()
}

// addPlaces gives a section to each landblock in which something differs, as far as the limits go.
func (il *illustrator) addPlaces(ctx context.Context) {
	entries := slices.DeleteFunc(slices.Clone(il.diff.Entries), func(e Entry) bool { return priorityOf(e) == 0 })
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(priorityOf(b), priorityOf(a)) })
	var places []*placeSection
	var foci []views.Focus
	byBlock := map[space.Landblock]*placeSection{} // nil beyond the limit
	for _, e := range entries {
		p, known := byBlock[e.landblock()]
		if !known && len(places) < maxLandblocks {
			p = newPlaceSection(e.landblock())
			places = append(places, p)
		}
		byBlock[e.landblock()] = p
		if p == nil || !il.ok(ctx) {
			continue
		}
		if len(p.Entries) < largeDiff {
			p.Entries = append(p.Entries, e)
		}
		spots := il.spotsOf(e, p)
		for _, spot := range spots[:min(len(spots), maxSpots)] {
			foci = il.painter.Group(foci, spot)
		}
	}
	il.addStreetViews(ctx, views.Merge(foci), byBlock)
	for i := 0; i < len(places) && il.ok(ctx); i++ {
		il.addViewsFromAbove(places[i])
		il.addSection(&places[i].section)
	}
	il.noteLeftOut(len(byBlock)-len(places), "landblock", maxLandblocks)
}

func newPlaceSection(block space.Landblock) *placeSection {
	return &placeSection{section: section{ID: block.String(), Title: "Landblock " + block.String()}, block: block, rooms: map[space.CellID]bool{}}
}

// spotsOf returns where an entry's changes may be seen, and notes in its place what they touch.
func (il *illustrator) spotsOf(e Entry, p *placeSection) (spots []views.Spot) {
	if !e.Key.Kind.ByLandblock() {
		return []views.Spot{{Position: *e.Place}}
	}
	found, err := il.diff.spots(e)
	il.fail(err)
	if e.Key.Kind == cache.KindScenery {
		found = scenerySpots(found, p)
	}
	if e.Key.Kind != cache.KindCells && (len(found) > 0 || !il.diff.twoCaches() || e.Change != Changed) {
		p.outdoors = true
	}
	subject := map[cache.Kind]views.Subject{cache.KindTerrain: views.Ground, cache.KindScenery: views.Scenery}[e.Key.Kind]
	for _, s := range found {
		if s.Cell.Indoors() && s.verb != otherVisible {
			p.rooms[s.Cell] = true
		}
		if !slices.Contains([]string{otherVisible, otherPortals, otherFlags, otherBarrier}, s.verb) {
			spots = append(spots, views.Spot{Position: s.Position, Subject: subject})
		}
	}
	return spots
}

// scenerySpots keeps enough for one view. It keeps none where the scenery has only followed the ground or a building.
func scenerySpots(all []spot, p *placeSection) []spot {
	const reach = 20 // metres
	if p.outdoors || len(all) == 0 {
		return nil
	}
	middle := all[len(all)/2].Origin
	return slices.DeleteFunc(all, func(s spot) bool { return s.Origin.Sub(middle).Len() > reach })
}

// spots compares a landblock's values again, since keeping the spots of every entry would take too much memory.
func (d *Diff) spots(e Entry) (spots []spot, err error) {
	if !d.twoCaches() || e.Key.Kind == cache.KindTerrain && e.Change != Changed {
		return nil, nil
	}
	a, b := e.Key.Kind.New(), e.Key.Kind.New()
	if e.Change != Added {
		a, err = d.old.cache.Value(e.Key)
	}
	if e.Change != Removed && err == nil {
		b, err = d.new.cache.Value(e.Key)
	}
	if err != nil {
		return nil, err
	}
	for _, f := range compareValues(e.Key, a, b, d.tolerance) {
		spots = append(spots, f.spots...)
	}
	return spots, nil
}

// addStreetViews lets the landblocks take turns, so that each gets a view before any gets a second.
func (il *illustrator) addStreetViews(ctx context.Context, foci []views.Focus, places map[space.Landblock]*placeSection) {
	if !il.diff.twoCaches() {
		return
	}
	foci = roundRobin(foci, func(f views.Focus) space.Landblock { return f.Cell.Landblock() })
	unseen := 0
	for i := 0; i < min(len(foci), maxStreetViews) && il.ok(ctx); i++ {
		f := figure{Title: "Outdoors", Teleloc: inspect.Teleloc(foci[i].Position), Style: styleStreet}
		if foci[i].Cell.Indoors() {
			f.Title = fmt.Sprint("In room ", foci[i].Cell)
		}
		if foci[i].Subject == views.Ground {
			f.Caption = "A grid of 8 m covers any ground whose height changed."
		}
		pictures := il.painter.Street(foci[i])
		if pictures.Empty() {
			unseen++
		}
		il.add(&places[foci[i].Cell.Landblock()].section, f, pictures)
	}
	if unseen > 0 {
		il.LeftOut = append(il.LeftOut, fmt.Sprintf("No street view of %s: no viewpoint that both sides share shows a difference.", plural.Count(unseen, "spot")))
	}
	il.noteLeftOut(len(foci)-maxStreetViews, "street view", maxStreetViews)
}

func (il *illustrator) addViewsFromAbove(p *placeSection) {
	if len(p.rooms) > 0 {
		const key = "North is up. Green rooms were added, red ones removed and amber ones changed."
		il.add(&p.section, figure{Title: "Plan", Caption: key, Style: stylePlan}, il.painter.Plan(p.block, p.rooms))
	}
	if p.outdoors {
		il.add(&p.section, figure{Title: "From above", Caption: "North is up.", Style: styleAbove}, il.painter.Overhead(p.block))
	}
}
