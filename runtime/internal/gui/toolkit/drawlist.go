package toolkit

import (
	"image"
	"slices"
)

// DrawList is a frame, back to front. It is already clipped, so that only a change of texture needs a new draw call.
type DrawList struct {
	Width, Height int      // in pixels
	Pieces        [][]Quad // the painters' own, which are not copied, and so hold only until the next frame begins
	Count         int      // of the quads in all pieces
	Batches       []Batch
}

// Quads returns a copy of the pieces joined together, in which the batches count.
func (d *DrawList) Quads() []Quad { return slices.Concat(d.Pieces...) }

// Quad is the triangles 0 1 2 and 0 2 3.
type Quad [4]Vertex

// Vertex is a position in pixels, a position in the texture in texels, and a colour that multiplies the texture.
type Vertex struct {
	X, Y, U, V float32
	Color      Color
}

// Batch is a run of quads with one texture.
type Batch struct {
	Texture      *Texture
	First, Count int
}

// Texture is premultiplied pixels, to be sampled bilinearly and clamped at the edges. Its size never changes.
type Texture struct {
	Pixels  *image.RGBA
	version int
	changes [64]image.Rectangle // what each of the latest versions changed
}

// Version counts the changes to the pixels.
func (t *Texture) Version() int { return t.version }

// ChangedSince returns a box around all that differs from an earlier version.
func (t *Texture) ChangedSince(version int) image.Rectangle {
	if t.version-version > len(t.changes) {
		return t.Pixels.Rect
	}
	var changed image.Rectangle
	for v := version; v < t.version; v++ {
		changed = changed.Union(t.changes[v%len(t.changes)])
	}
	return changed
}

func (t *Texture) markChanged(box image.Rectangle) {
	t.changes[t.version%len(t.changes)] = box
	t.version++
}

// add appends what a painter has drawn.
func (d *DrawList) add(p *Painter) {
	for i, run := range p.runs {
		end := len(p.quads)
		if i+1 < len(p.runs) {
			end = p.runs[i+1].First
		}
		if end == run.First {
			continue
		}
		if len(d.Batches) == 0 || d.Batches[len(d.Batches)-1].Texture != run.Texture {
			d.Batches = append(d.Batches, Batch{Texture: run.Texture, First: d.Count + run.First})
		}
		d.Batches[len(d.Batches)-1].Count += end - run.First
	}
	if len(p.quads) > 0 {
		d.Pieces, d.Count = append(d.Pieces, p.quads), d.Count+len(p.quads)
	}
}
