package space

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/codec/exact"
)

// Place is a position as a person gave it, which may leave the height open.
type Place struct {
	Position
	// Exact is set for a /loc line. Otherwise Origin has no height, and for an indoor cell it says nothing at all.
	Exact bool
	// WholeLandblock is set if only a landblock was named. The position is then its middle.
	WholeLandblock bool
}

const (
	mapPattern = `(?i)^(\d+(?:[.,]\d+)?)\s*([ns])[\s,;/]*(\d+(?:[.,]\d+)?)\s*([ew])\.?$`
	// A chat timestamp and a command or label may stand before the cell.
	locPrefixPattern = `(?i)^(\[?\d{1,2}:\d\d(:\d\d)?( ?[ap]m)?\]?)?\s*([@/]teleloc|(your )?location( is)?:)?\s*`
)

// ParsePlace reads a landblock (A9B4), a cell id, a pasted /loc line or map coordinates (42.1N, 33.6E).
func ParsePlace(text string) (Place, error) {
	place, ok := parsePlace(strings.Trim(text, " \t\r\n\"'\u00A0\uFEFF"))
	if !ok {
		return Place{}, fmt.Errorf("%q is not a place in the world: give a landblock (A9B4), a cell id, "+
			"a /loc line or map coordinates (42.1N, 33.6E)", text)
	}
	return place, nil
}

func parsePlace(text string) (Place, bool) {
	if m := regexp.MustCompile(mapPattern).FindStringSubmatch(text); m != nil {
		return parseMapCoordinates(m[1], m[2], m[3], m[4])
	}
	text = regexp.MustCompile(locPrefixPattern).ReplaceAllString(text, "")
	words := strings.Fields(strings.NewReplacer("[", " ", "]", " ", ", ", " ").Replace(text))
	if len(words) == 0 {
		return Place{}, false
	}
	block, err := ParseLandblock(words[0])
	if err != nil {
		return Place{}, false
	}
	var number uint16
	id, _ := ParseID(words[0])
	if len(hexDigits(words[0])) > 4 {
		number = uint16(id)
	}
	cell := block.Cell(number)
	if len(words) > 1 {
		return parseLoc(cell, words[1:])
	}
	place := Place{Position: Position{cell, Frame{Orientation: mgl32.QuatIdent()}}}
	switch {
	case cell.Outdoors():
		index := int(number) - 1
		place.Origin[0] = float32(index/BlockCells*CellSize + CellSize/2)
		place.Origin[1] = float32(index%BlockCells*CellSize + CellSize/2)
	case number == 0 || number > LastRoom:
		place.WholeLandblock = true
		place.Origin = mgl32.Vec3{BlockSize / 2, BlockSize / 2, 0}
		place.Cell = block.CellAt(place.Origin[0], place.Origin[1])
	}
	return place, place.Cell.Outdoors() || place.Cell.Indoors()
}

func parseLoc(cell CellID, words []string) (Place, bool) {
	if len(words) != 3 && len(words) != 7 {
		return Place{}, false
	}
	n := [7]float32{3: 1}
	for i, word := range words {
		v, ok := parseNumber(word)
		if !ok {
			return Place{}, false
		}
		n[i] = float32(v)
	}
	frame := Frame{mgl32.Vec3{n[0], n[1], n[2]}, exact.Unit(mgl32.Quat{W: n[3], V: mgl32.Vec3{n[4], n[5], n[6]}})}
	position, inWorld := Position{cell, frame}.Rebased()
	return Place{Position: position, Exact: true}, inWorld
}

func parseMapCoordinates(north, northSign, east, eastSign string) (Place, bool) {
	metres := func(number string, negative bool) float64 {
		v, ok := parseNumber(number)
		if !ok {
			return -1
		}
		if negative {
			v = -v
		}
		return exact.MulAdd(v, 10*CellSize, mapOriginCell*CellSize+CellSize/2)
	}
	x, y := metres(east, strings.EqualFold(eastSign, "w")), metres(north, strings.EqualFold(northSign, "s"))
	block, inWorld := LandblockAt(int(math.Floor(x/BlockSize)), int(math.Floor(y/BlockSize)))
	origin := mgl32.Vec3{float32(math.Mod(x, BlockSize)), float32(math.Mod(y, BlockSize)), 0}
	return Place{Position: Position{block.CellAt(origin[0], origin[1]), Frame{origin, mgl32.QuatIdent()}}}, inWorld
}

// parseNumber also takes a decimal comma, which servers on some locales print.
func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return v, err == nil && math.Abs(v) < 1e6
}
