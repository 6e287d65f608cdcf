package inspect

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/physics"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

type regionLine struct {
	Landblock space.Landblock
	Region    cache.RegionIndex
	Outdoors  bool
	Rooms     []space.CellID
	Crossings []crossingLine
	Links     []linkLine
}

type crossingLine struct {
	Side     string
	From, To float32
	Raised   bool
}

type linkLine struct {
	ToRegion   cache.RegionIndex
	Kind       string // step, drop or jump
	Start, End spotLine
	JumpHeight float32
	JumpSkill  int
}

type spotLine struct {
	Cell space.CellID
	Pos  [3]float32
}

func newLinkLine(l *cache.Link) linkLine {
	kind := "jump"
	switch {
	case l.Height == 0:
		kind = "step"
	case l.Height <= physics.LowestJump && l.End.Origin[2] < l.Start.Origin[2]-1:
		kind = "drop"
	}
	start, end := spotLine{l.Start.Cell, l.Start.Origin}, spotLine{l.End.Cell, l.End.Origin}
	return linkLine{l.To, kind, start, end, l.Height, physics.JumpSkill(float64(l.Height))}
}

// routes prints a line for each region.
func (tp *topicPrinter) routes(block space.Landblock) error {
	id := cache.RoutesID(block)
	if _, known := tp.tiles[id]; !known {
		tile, err := cache.Lookup[cache.Routes](tp.cache, id)
		if err != nil {
			return err
		}
		tp.tiles[id] = cmp.Or(tile, new(cache.Routes))
	}
	baked := cmp.Or(tp.tiles[id].Find(block), new(cache.BlockRoutes))
	lines := make([]regionLine, len(baked.Regions))
	for i, r := range baked.Regions {
		lines[i] = regionLine{Landblock: block, Region: cache.RegionIndex(i), Outdoors: r.Outdoors, Rooms: r.Rooms}
	}
	for _, c := range baked.Crossings {
		lines[c.Region].Crossings = append(lines[c.Region].Crossings, crossingLine{c.Side.String(), c.From, c.To, c.Raised != 0})
	}
	for i := range baked.Links {
		l := &baked.Links[i]
		lines[l.From].Links = append(lines[l.From].Links, newLinkLine(l))
	}
	for _, l := range lines {
		tp.line(l, "%v  region %d  %s", block, l.Region, l.text())
	}
	return nil
}

func (l regionLine) text() string {
	var parts []string
	if l.Outdoors {
		parts = append(parts, "outdoors")
	}
	if len(l.Rooms) > 0 {
		parts = append(parts, fmt.Sprintf("%s from %v", plural.Count(len(l.Rooms), "room"), l.Rooms[0]))
	}
	for _, c := range l.Crossings {
		parts = append(parts, fmt.Sprintf("%s %.0f-%.0f m", c.Side, c.From, c.To))
	}
	for _, link := range l.Links {
		parts = append(parts, fmt.Sprintf("%s to region %d (skill %d)", link.Kind, link.ToRegion, link.JumpSkill))
	}
	return strings.Join(parts, ", ")
}
