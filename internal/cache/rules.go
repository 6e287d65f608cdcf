package cache

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/derethkit/derethkit/formats/space"
)

// The reasons for which a cache lacks one of the game's tables.
var (
	ErrTooOld    = errors.New("baked by an older version")
	ErrNotInDats = errors.New("baked from dats without a usable one")
)

// Knows reports whether the version that baked the cache had the kind.
func (c *Catalog) Knows(kind Kind) bool {
	_, listed := c.Kinds[kind.String()]
	return listed
}

// gameTable reads a value of which the game has one. Each call decodes it anew, so callers keep the result.
func gameTable[T any](c *Cache, id space.ID) (*T, error) {
	kind := kindOf(reflect.TypeFor[T]())
	name := strings.ReplaceAll(kind.String(), "_", " ")
	if !c.Knows(kind) {
		return nil, fmt.Errorf("the cache in %s has no table of %s, since it was %w; rebake it with 'acbake build'",
			c.dir, name, ErrTooOld)
	}
	value, err := Lookup[T](c, id)
	if value == nil && err == nil {
		err = fmt.Errorf("the cache in %s has no table of %s (%v), since it was %w; bake complete dats with 'acbake build'",
			c.dir, name, id, ErrNotInDats)
	}
	return value, err
}

// Spells reads the spell table. Like the other tables' readers, it returns nil and ErrTooOld or ErrNotInDats if the
// cache has none. The lookups of a nil table find nothing.
func (c *Cache) Spells() (*Spells, error) { return gameTable[Spells](c, SpellsID) }

// Components reads the table of spell components.
func (c *Cache) Components() (*Components, error) { return gameTable[Components](c, ComponentsID) }

// Experience reads the experience tables.
func (c *Cache) Experience() (*Experience, error) { return gameTable[Experience](c, ExperienceID) }

// Materials reads the names of materials.
func (c *Cache) Materials() (*Materials, error) { return gameTable[Materials](c, MaterialsID) }

// Titles reads the names of titles.
func (c *Cache) Titles() (*Titles, error) { return gameTable[Titles](c, TitlesID) }

// Contracts reads the table of contracts.
func (c *Cache) Contracts() (*Contracts, error) { return gameTable[Contracts](c, ContractsID) }

// Emotes reads the table of emotes.
func (c *Cache) Emotes() (*Emotes, error) { return gameTable[Emotes](c, EmotesID) }

// IconMaps reads the maps of backgrounds, tiles and cursors.
func (c *Cache) IconMaps() (*IconMaps, error) { return gameTable[IconMaps](c, IconMapsID) }

// Skills reads the skill table.
func (c *Cache) Skills() (*Skills, error) { return gameTable[Skills](c, SkillsID) }

// Vitals reads the formulas of the vitals.
func (c *Cache) Vitals() (*Vitals, error) { return gameTable[Vitals](c, VitalsID) }

// CharGen reads the choices of character creation.
func (c *Cache) CharGen() (*CharGen, error) { return gameTable[CharGen](c, CharGenID) }

func findSorted[K cmp.Ordered, V any](pairs []Pair[K, V], key K) *V {
	i, found := slices.BinarySearchFunc(pairs, key, func(p Pair[K, V], key K) int { return cmp.Compare(p.Key, key) })
	if !found {
		return nil
	}
	return &pairs[i].Value
}

func orZero[V any](found *V) (value V) {
	if found != nil {
		value = *found
	}
	return value
}

// Spell returns a spell, or nil.
func (s *Spells) Spell(id uint32) *Spell { return findSorted(orZero(s).Spells, id) }

// Component returns a component, or nil.
func (c *Components) Component(id uint32) *Component { return findSorted(orZero(c).Components, id) }

// OfClass returns the id of the component that items of a class stand for, or 0.
func (c *Components) OfClass(class uint32) uint32 {
	all := orZero(c).Components
	for i := range all {
		if class != 0 && all[i].Value.Class == class {
			return all[i].Key
		}
	}
	return 0
}

// Name returns a material's name, or "".
func (m *Materials) Name(id uint32) string { return orZero(findSorted(orZero(m).Names, id)) }

// Name returns a title's name, or "".
func (t *Titles) Name(id uint32) string { return orZero(findSorted(orZero(t).Names, id)) }

// Contract returns a contract, or nil.
func (c *Contracts) Contract(id uint32) *Contract { return findSorted(orZero(c).Contracts, id) }

// Emote returns the emote for what was typed, in any letter case, or nil.
func (e *Emotes) Emote(typed string) *Emote {
	return findSorted(orZero(e).Emotes, strings.ToLower(typed))
}

// Skill returns a skill, or nil.
func (s *Skills) Skill(id uint32) *Skill {
	all := orZero(s).Skills // in the dats' order
	for i := range all {
		if all[i].Key == id {
			return &all[i].Value
		}
	}
	return nil
}

// Image returns the id of an image, or 0.
func (m IconMap) Image(number uint32) space.ID { return orZero(findSorted(m, number)) }
