package view

import (
	"errors"
	"fmt"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// describeIcons says how many of the images in each map and table can be drawn.
func describeIcons(dir string) (string, error) {
	c, err := cache.Open(dir)
	if err != nil {
		return "", errors.New("not looked at, since the cache does not open")
	}
	defer func() { _ = c.Close() }() // nothing was written
	maps, err := c.IconMaps()
	if errors.Is(err, cache.ErrNotInDats) {
		maps = new(cache.IconMaps)
	} else if err != nil {
		return "", fmt.Errorf("plain stand-ins are drawn: %w", err)
	}
	spells, _ := c.Spells()         // a missing table is reported as having no images
	components, _ := c.Components() // likewise
	var spellIcons, componentIcons cache.IconMap
	if spells != nil {
		for _, s := range spells.Spells {
			spellIcons = append(spellIcons, cache.Pair[uint32, space.ID]{Key: s.Key, Value: s.Value.Icon})
		}
	}
	if components != nil {
		for _, component := range components.Components {
			componentIcons = append(componentIcons, cache.Pair[uint32, space.ID]{Key: component.Key, Value: component.Value.Icon})
		}
	}
	var counts []string
	complete := true
	for _, group := range []cache.Pair[string, cache.IconMap]{
		{Key: "item backgrounds", Value: maps.ItemBackgrounds}, {Key: "effect tiles", Value: maps.EffectTiles},
		{Key: "spell backgrounds", Value: maps.SpellBackgrounds}, {Key: "spell tiles", Value: maps.SpellTiles},
		{Key: "spells", Value: spellIcons}, {Key: "components", Value: componentIcons},
	} {
		drawable, named := countImages(c, group.Value)
		complete = complete && named > 0 && drawable == named
		if named == 0 {
			counts = append(counts, group.Key+" not in the dats")
		} else {
			counts = append(counts, fmt.Sprintf("%s %d of %d", group.Key, drawable, named))
		}
	}
	if !complete {
		return "", fmt.Errorf("%s; plain stand-ins are drawn for the rest", strings.Join(counts, ", "))
	}
	return strings.Join(counts, ", "), nil
}

// countImages counts each image once, however many entries name it.
func countImages(c *cache.Cache, entries cache.IconMap) (drawable, named int) {
	seen := map[space.ID]bool{}
	for _, entry := range entries {
		if entry.Value == 0 || seen[entry.Value] {
			continue
		}
		seen[entry.Value] = true
		if picture, _ := c.ImageByID(entry.Value); picture != nil { // damage is the cache's own finding
			drawable++
		}
	}
	return drawable, len(seen)
}
