// Package assets bakes the records that a server may name and that need no geometry: materials, images, animations,
// effects and sounds.
package assets

import (
	"github.com/derethkit/derethkit/bake/internal/stage"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/pixels"
	"github.com/derethkit/derethkit/internal/codec/wav"
)

func own[R record.Record](t *stage.Task) R { return stage.Read[R](t, stage.Asset(t.Line.Key.ID), 0) }

// Surface bakes a material.
func Surface(t *stage.Task) cache.Value {
	r := own[*record.Surface](t)
	if r == nil {
		return nil
	}
	t.Use(r.OrigTextureID)
	t.Use(r.OrigPaletteID)
	return &cache.Surface{
		Flags: cache.SurfaceFlags(r.Type), Texture: r.OrigTextureID, Palette: r.OrigPaletteID, Color: pixels.Color(r.ColorValue),
		Translucency: r.Translucency, Luminosity: r.Luminosity, Diffuse: r.Diffuse,
	}
}

// Texture bakes the list of a texture's images. Some are expected to be missing, since the highres dat is optional.
func Texture(t *stage.Task) cache.Value {
	r := own[*record.SurfaceTexture](t)
	if r == nil {
		return nil
	}
	out := new(cache.Texture)
	for _, id := range r.Textures {
		if t.HasAsset(id) {
			out.Images = append(out.Images, id)
			t.Use(id)
		}
	}
	if out.Images == nil && r.Textures != nil {
		t.Use(r.Textures[len(r.Textures)-1])
	}
	return out
}

// Image bakes an image.
func Image(t *stage.Task) cache.Value {
	r := own[*record.RenderSurface](t)
	if r == nil {
		return nil
	}
	checked, err := pixels.Image{Format: pixels.Format(r.Format), Width: r.Width, Height: r.Height, Data: r.SourceData}.Checked()
	if err != nil {
		t.Warn(stage.Asset(t.Line.Key.ID), "cannot be decoded: %v", err)
		return nil
	}
	t.Use(r.DefaultPaletteID)
	return &cache.Image{Pixels: checked, Palette: r.DefaultPaletteID}
}

// Palette bakes a palette.
func Palette(t *stage.Task) cache.Value {
	r := own[*record.Palette](t)
	if r == nil {
		return nil
	}
	out := &cache.Palette{Colors: make([]pixels.Color, len(r.Colors))}
	for i, c := range r.Colors {
		out.Colors[i] = pixels.Color(c)
	}
	return out
}

// Animation bakes an animation's frames into one array.
func Animation(t *stage.Task) cache.Value {
	r := own[*record.Animation](t)
	if r == nil {
		return nil
	}
	out := &cache.Animation{Parts: r.NumParts, Keyframes: uint32(len(r.PartFrames)), RootMotion: r.PosFrames}
	out.Frames = make([]space.Frame, 0, int(r.NumParts)*len(r.PartFrames))
	for i, keyframe := range r.PartFrames {
		out.Frames = append(out.Frames, keyframe.Frames...)
		for _, hook := range keyframe.Hooks {
			out.Hooks = append(out.Hooks, cache.Pair[uint32, cache.Hook]{Key: uint32(i), Value: stage.Mirror[cache.Hook](t, hook)})
		}
	}
	out.Hooks = validHooks(t, out.Hooks)
	return out
}

// Sound bakes a sound.
func Sound(t *stage.Task) cache.Value {
	r := own[*record.Wave](t)
	if r == nil {
		return nil
	}
	format, ok := wav.ParseFormat(r.Format)
	if !ok {
		t.Warn(stage.Asset(t.Line.Key.ID), "cannot be decoded: its format header has only %d bytes", len(r.Format))
		return nil
	}
	return &cache.Sound{
		Encoding: uint16(format.Encoding), Channels: format.Channels, Rate: format.Rate,
		BlockSize: format.BlockSize, Bits: format.Bits, Data: r.Data,
	}
}
