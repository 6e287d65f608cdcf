// Package journey knows a server's portals and recalls, and chooses among them.
package journey

import (
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/formats/wire"
	"github.com/derethkit/derethkit/internal/physics"
)

// MaxEntries is how many portals a Book holds, and how many recalls. The game has a few thousand portals.
const MaxEntries = 20_000

// The metres within which two places count as one: exact ones, and map coordinates, which are only good to a land cell.
const exactTolerance, mapTolerance = 3, 1.5 * space.CellSize

// Portal is where a portal stands and where it leads.
type Portal struct {
	Name string
	At   space.Place
	To   space.Place // with no cell if that is not known
}

// Is reports whether two entries are of one portal.
func (p *Portal) Is(other *Portal) bool {
	if !strings.EqualFold(p.Name, other.Name) {
		return false
	}
	way := physics.Toward(p.At.Position, other.At.Position)
	switch {
	case p.At.Exact && other.At.Exact:
		return way.Len() <= exactTolerance
	case p.At.Cell.Indoors() || other.At.Cell.Indoors():
		return p.At.Cell == other.At.Cell
	}
	return way.Vec2().Len() <= mapTolerance
}

// Recall is where a command or a spell takes a character.
type Recall struct {
	Character string // "" for all
	Command   string // such as lifestone; "" for a spell
	Spell     wire.SpellID
	To        space.Place
}

// Is reports whether two entries are of one recall.
func (r *Recall) Is(other *Recall) bool {
	return strings.EqualFold(r.Character, other.Character) && r.Command == other.Command && r.Spell == other.Spell
}

// Commands lists the recalls that are no spells, and that a journey may use.
func Commands() []string { return []string{"lifestone", "marketplace", "house", "mansion", "hometown"} }

// Book is what is known of one server.
type Book struct {
	Portals []Portal
	Recalls []Recall
}

// IsEmpty reports whether the book has no portal and no recall.
func (b *Book) IsEmpty() bool { return len(b.Portals)+len(b.Recalls) == 0 }

// Clone returns an independent copy.
func (b *Book) Clone() Book { return Book{slices.Clone(b.Portals), slices.Clone(b.Recalls)} }

// AddPortal notes a portal, and reports whether the book has changed.
func (b *Book) AddPortal(p Portal) bool {
	var namesakes []int
	for i := range b.Portals {
		if strings.EqualFold(b.Portals[i].Name, p.Name) {
			namesakes = append(namesakes, i)
		}
	}
	return b.addPortal(p, namesakes)
}

// addPortal is AddPortal, given the indexes of the known portals of the same name.
func (b *Book) addPortal(p Portal, namesakes []int) bool {
	for _, i := range namesakes {
		if known := &b.Portals[i]; known.Is(&p) {
			return known.update(&p)
		}
	}
	if len(b.Portals) >= MaxEntries {
		return false
	}
	b.Portals = append(b.Portals, p)
	return true
}

// update takes the places of a later entry of the same portal, and reports whether they differ.
func (p *Portal) update(later *Portal) bool {
	was := *p
	p.At, p.To = updatedPlace(p.At, later.At), updatedPlace(p.To, later.To)
	return *p != was
}

// updatedPlace returns the latest place, unless that is unknown or agrees with an exact one.
func updatedPlace(known, latest space.Place) space.Place {
	way := physics.Toward(known.Position, latest.Position)
	switch {
	case latest.Cell == 0:
		return known
	case known.Exact && latest.Exact && way.Len() <= exactTolerance:
		return known
	case known.Exact && !latest.Exact && way.Vec2().Len() <= mapTolerance:
		return known
	}
	return latest
}

// AddRecall notes a recall, and reports whether the book has changed.
func (b *Book) AddRecall(r Recall) bool {
	for i := range b.Recalls {
		if known := &b.Recalls[i]; known.Is(&r) {
			was := known.To
			known.To = updatedPlace(was, r.To)
			return known.To != was
		}
	}
	if len(b.Recalls) >= MaxEntries {
		return false
	}
	b.Recalls = append(b.Recalls, r)
	return true
}

// Merge adds all of another book, which counts as the later.
func (b *Book) Merge(later Book) {
	if b.IsEmpty() { // which saves comparing each entry with all
		*b = later.Clone()
		return
	}
	b.mergePortals(later.Portals)
	for _, r := range later.Recalls {
		b.AddRecall(r)
	}
}

// mergePortals is AddPortal for many. It indexes them by name, since both lists may hold thousands.
func (b *Book) mergePortals(later []Portal) {
	byName := map[string][]int{}
	for i := range b.Portals {
		name := strings.ToUpper(b.Portals[i].Name)
		byName[name] = append(byName[name], i)
	}
	for _, p := range later {
		name, count := strings.ToUpper(p.Name), len(b.Portals)
		b.addPortal(p, byName[name])
		if len(b.Portals) > count {
			byName[name] = append(byName[name], count)
		}
	}
}
