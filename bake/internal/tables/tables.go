// Package tables bakes the game's rules and names: spells, components, materials, titles, contracts, emotes and the
// maps of icons.
package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
)

// sorted converts a table's values and puts them in key order. Of two under one key, the first counts.
func sorted[K cmp.Ordered, From, To any](entries record.Entries[K, From], convert func(K, *From) To) []cache.Pair[K, To] {
	pairs := make([]cache.Pair[K, To], len(entries))
	for i := range entries {
		pairs[i] = cache.Pair[K, To]{Key: entries[i].Key, Value: convert(entries[i].Key, &entries[i].Value)}
	}
	slices.SortStableFunc(pairs, func(a, b cache.Pair[K, To]) int { return cmp.Compare(a.Key, b.Key) })
	return slices.CompactFunc(pairs, func(a, b cache.Pair[K, To]) bool { return a.Key == b.Key })
}

// indexed is for a table that is searched once for each entry of another.
func indexed[K comparable, V any](entries record.Entries[K, V]) map[K]V {
	index := make(map[K]V, len(entries))
	for _, e := range slices.Backward(entries) {
		index[e.Key] = e.Value
	}
	return index
}

func own[R record.Record](t *stage.Task) R { return stage.Read[R](t, stage.Asset(t.Line.Key.ID), 0) }

// Spells bakes the spell table.
func Spells(t *stage.Task) cache.Value {
	table := own[*record.SpellTable](t)
	if table == nil {
		return nil
	}
	sets := make([]cache.Pair[uint32, cache.SpellSet], 0, len(table.SpellsSets.Entries))
	for _, set := range sorted(table.SpellsSets.Entries, spellSet) {
		sets = append(sets, cache.Pair[uint32, cache.SpellSet]{Key: uint32(set.Key), Value: set.Value})
	}
	return &cache.Spells{Sets: sets, Spells: sorted(table.Spells.Entries, func(_ uint32, s *record.Spell) cache.Spell {
		t.Use(s.Icon)
		return spell(s)
	})}
}

func spellSet(_ record.EquipmentSet, tiers *record.Table[uint32, []uint32]) cache.SpellSet {
	return sorted(tiers.Entries, func(_ uint32, spells *[]uint32) []uint32 { return *spells })
}

func spell(s *record.Spell) cache.Spell {
	return cache.Spell{
		Name: s.Name, Description: s.Description, School: uint32(s.School), Icon: s.Icon, Category: uint32(s.Category),
		Flags: cache.SpellFlags(s.Bitfield), BaseMana: s.BaseMana, ManaMod: s.ManaMod,
		RangeConstant: s.BaseRangeConstant, RangeMod: s.BaseRangeMod, Power: s.Power, Type: uint32(s.MetaSpellType),
		Duration: s.Duration, FormulaVersion: s.FormulaVersion, ComponentLoss: s.ComponentLoss,
		Formula:      slices.DeleteFunc(slices.Clone(s.Components[:]), func(id uint32) bool { return id == 0 }),
		CasterEffect: uint32(s.CasterEffect), TargetEffect: uint32(s.TargetEffect), FizzleEffect: uint32(s.FizzleEffect),
		DisplayOrder: s.DisplayOrder, TargetType: uint32(s.NonComponentTargetType),
	}
}

// Components bakes the table of spell components, with the item class of each where the dats have that map.
func Components(t *stage.Task) cache.Value {
	table := own[*record.SpellComponentTable](t)
	if table == nil {
		return nil
	}
	var classes map[uint32]uint32
	if t.HasAsset(record.ComponentClassesID) {
		if m := stage.Read[*record.DualEnumIDMap](t, stage.Asset(record.ComponentClassesID), 0); m != nil {
			classes = indexed(m.ClientEnumToID.Entries)
		}
	}
	return &cache.Components{Components: sorted(table.Components.Entries, func(id uint32, c *record.SpellComponent) cache.Component {
		t.Use(c.Icon)
		return cache.Component{
			Name: c.Name, Words: c.Text, Class: classes[id], Icon: c.Icon, Category: c.Category, Type: uint32(c.Type),
			Gesture: uint32(c.Gesture), Time: c.Time, BurnChance: c.CDM,
		}
	})}
}

// Materials bakes the names of materials, which the dats write with underscores.
func Materials(t *stage.Task) cache.Value {
	m := own[*record.DualEnumIDMap](t)
	if m == nil {
		return nil
	}
	return &cache.Materials{Names: sorted(m.ClientEnumToName.Entries, func(_ uint32, name *string) string {
		return strings.ReplaceAll(*name, "_", " ")
	})}
}

// Titles bakes the names of titles. The portal dat has a symbol for each, and the language dat a text for its hash.
func Titles(t *stage.Task) cache.Value {
	symbols, table := own[*record.EnumMapper](t), t.Strings(record.TitleStringsID)
	if symbols == nil || table == nil {
		return nil
	}
	texts := indexed(table.Strings.Entries)
	names := sorted(symbols.IDToStringMap.Entries, func(_ uint32, symbol *string) string {
		if pieces := texts[record.StringKey(*symbol)].Strings; len(pieces) > 0 {
			return pieces[0]
		}
		return ""
	})
	return &cache.Titles{Names: slices.DeleteFunc(names, func(p cache.Pair[uint32, string]) bool { return p.Value == "" })}
}

// Contracts bakes the table of contracts.
func Contracts(t *stage.Task) cache.Value {
	table := own[*record.ContractTable](t)
	if table == nil {
		return nil
	}
	return &cache.Contracts{Contracts: sorted(table.Contracts.Entries, func(_ uint32, c *record.Contract) cache.Contract {
		return stage.Mirror[cache.Contract](t, c)
	})}
}

// Emotes bakes the chat poses, each with its motion and its texts.
func Emotes(t *stage.Task) cache.Value {
	table := own[*record.ChatPoseTable](t)
	if table == nil {
		return nil
	}
	poses, texts := slices.Clone(table.ChatPoses.Entries), indexed(table.ChatEmotes.Entries)
	for i := range poses {
		poses[i].Key = strings.ToLower(poses[i].Key)
	}
	motions := record.MotionCommandsByName()
	return &cache.Emotes{Emotes: sorted(poses, func(_ string, pose *string) cache.Emote {
		text := texts[*pose]
		return cache.Emote{Pose: *pose, Motion: uint32(motions[strings.ToLower(*pose)]), Mine: text.MyEmote, Others: text.OtherEmote}
	})}
}

// IconMaps bakes the maps of images that the portal dat's master map leads to.
func IconMaps(t *stage.Task) cache.Value {
	t.Depend(0, cache.MasterMap)
	masterID := t.Dats.Stamps.MasterMap
	if !t.HasAsset(masterID) {
		return nil
	}
	master := stage.Read[*record.EnumIDMap](t, stage.Asset(masterID), 0)
	if master == nil {
		return nil
	}
	follow := func(category uint32) cache.IconMap {
		id := master.ClientEnumToID.Entries.Get(category)
		if id == nil || *id == 0 {
			return nil
		}
		m := stage.Read[*record.EnumIDMap](t, stage.Asset(space.ID(*id)), masterID)
		if m == nil {
			return nil
		}
		return sorted(m.ClientEnumToID.Entries, func(_ uint32, image *uint32) space.ID {
			t.Use(space.ID(*image))
			return space.ID(*image)
		})
	}
	return &cache.IconMaps{
		ItemBackgrounds: follow(record.MapItemBackgrounds), EffectTiles: follow(record.MapEffectTiles),
		SpellBackgrounds: follow(record.MapSpellBackgrounds), SpellTiles: follow(record.MapSpellTiles),
		Cursors: follow(record.MapCursors),
	}
}
