package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// Shown is a record as 'show --json' gives it and pack reads it.
type Shown struct {
	Label
	Size   int
	SHA256 string
	Error  string `field:"optional"` // why Value holds only bytes
	Value  record.Record
}

// Show reads an item. If the bytes can be read but not decoded, it returns them as the value, and the error too.
func (in *Install) Show(item Item) (*Shown, error) {
	data, err := item.File.Append(nil, item.Entry)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(data)
	shown := &Shown{Label: item.Key().Label(), Size: len(data), SHA256: hex.EncodeToString(sum[:])}
	if shown.Value, err = in.Decode(item, data); err != nil {
		shown.Error, shown.Value = Reason(err), &record.Unknown{Header: record.Header{ID: item.ID}, Bytes: data}
	}
	return shown, err
}

// Text returns a summary and then the fields, for people to read.
func (s *Shown) Text(full bool) []string {
	head := fmt.Sprintf("%v, %s", s.Label, plural.Count(s.Size, "byte"))
	if summary := summarise(s.Value); summary != "" {
		head += ": " + summary
	}
	body, folded := fields.Text(s.Value, full)
	lines := []string{head}
	for _, line := range body {
		lines = append(lines, "  "+line)
	}
	if folded {
		lines = append(lines, "  (--full shows what is folded)")
	}
	return lines
}

func summarise(r record.Record) string {
	join := func(parts ...string) string { return strings.Join(parts, ", ") }
	switch r := r.(type) {
	case *record.GfxObj:
		return join(plural.Count(len(r.Polygons), "polygon"), plural.Count(len(r.PhysicsPolygons), "solid polygon"), plural.Count(len(r.Surfaces), "surface"))
	case *record.Setup:
		return join(plural.Count(len(r.Parts), "part"), fmt.Sprintf("%g m high", r.Height), plural.Count(len(r.PlacementFrames), "placement"))
	case *record.Animation:
		return plural.Count(len(r.PartFrames), "frame") + " of " + plural.Count(int(r.NumParts), "part")
	case *record.Palette:
		return plural.Count(len(r.Colors), "colour")
	case *record.RenderSurface:
		return fmt.Sprintf("%dx%d %v", r.Width, r.Height, r.Format)
	case *record.Surface:
		if r.Textured() {
			return "texture " + r.OrigTextureID.String()
		}
		return "colour " + r.ColorValue.String()
	case *record.Wave:
		if r.IsMP3() {
			return "MP3 sound"
		}
		return "WAV sound"
	case *record.MotionTable:
		return join(plural.Count(len(r.StyleDefaults), "stance"), plural.Count(len(r.Cycles), "cycle"))
	case *record.Environment:
		return plural.Count(len(r.Cells), "room shape")
	case *record.Scene:
		return plural.Count(len(r.Objects), "object")
	case *record.Region:
		return join(strconv.Quote(r.RegionName), plural.Count(len(r.TerrainInfo.TerrainTypes), "terrain type"))
	case *record.SpellTable:
		return plural.Count(len(r.Spells.Entries), "spell")
	case *record.SkillTable:
		return plural.Count(len(r.Skills.Entries), "skill")
	case *record.StringTable:
		return plural.Count(len(r.Strings.Entries), "string")
	case *record.LandBlock:
		return fmt.Sprintf("height indices %d to %d", slices.Min(r.Heights[:]), slices.Max(r.Heights[:]))
	case *record.LandBlockInfo:
		return join(plural.Count(len(r.Objects), "object"), plural.Count(len(r.Buildings), "building"), plural.Count(int(r.NumCells), "cell"))
	case *record.EnvCell:
		return join("shape "+r.Environment().String(), plural.Count(len(r.CellPortals), "portal"), plural.Count(len(r.StaticObjects), "object"))
	case *record.Iteration:
		return fmt.Sprint("iteration ", r.CurrentIteration)
	}
	return ""
}
