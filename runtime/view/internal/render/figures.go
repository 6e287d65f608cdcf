//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/pixels"
	"github.com/derethkit/derethkit/runtime/internal/appearance"
)

// figurePass draws bodies part by part, each in its own pose and colours.
type figurePass struct {
	program                             program
	placement, shading, blending, holes int32 // uniforms
	costumes                            costumes
	noIndices                           uint32 // bound with direct pictures, since every sampler needs a texture of its kind
	pieces                              []piece
	err                                 error // the first failure to load a costume
	calls                               int   // of the frame
}

// piece is one patch in one place.
type piece struct {
	patch
	array     uint32
	placement mgl32.Mat4
	opacity   float32
}

func newFigurePass(c *cache.Cache) (*figurePass, error) {
	shader, err := newProgram("figure", "", "picture", "indices")
	if err != nil {
		return nil, err
	}
	return &figurePass{
		program: shader, placement: shader.uniform("placement"), shading: shader.uniform("shading"),
		blending: shader.uniform("blending"), holes: shader.uniform("holes"),
		costumes:  costumes{cache: c, byBody: map[*appearance.Body]*costume{}},
		noIndices: uploadIndices(pixels.Image{Format: pixels.P8, Width: 1, Height: 1, Data: []byte{0}}),
	}, nil
}

// add queues a figure and what it holds.
func (p *figurePass) add(f *appearance.Figure, whole mgl32.Mat4, opacity float32) {
	c, err := p.costumes.of(f.Body)
	if p.err = cmp.Or(p.err, err); opacity <= 0 {
		return
	}
	for i, part := range c.parts[:min(len(c.parts), len(f.Pose))] {
		placement := whole.Mul4(frameMatrix(f.Pose[i], f.Body.Parts[i].Scale))
		for _, patch := range part.patches {
			p.pieces = append(p.pieces, piece{patch, part.mesh.array, placement, opacity})
		}
	}
	for i := range f.Held {
		if at, ok := f.Holds(f.Held[i].Location); ok {
			p.add(&f.Held[i].Figure, whole.Mul4(frameMatrix(at, mgl32.Vec3{1, 1, 1})), opacity)
		}
	}
}

// layering says when a piece is drawn.
type layering int

const (
	solidPiece   layering = iota
	fadingPiece           // a solid surface of a figure that is not opaque
	blendedPiece          // a surface that blends by its own nature
)

func (p *piece) layering() layering {
	switch {
	case p.skin.blend > cache.BlendClip:
		return blendedPiece
	case p.opacity < 1:
		return fadingPiece
	}
	return solidPiece
}

// drawSolid comes before the world's blended surfaces.
func (p *figurePass) drawSolid() { p.draw(solidPiece) }

// finish draws what lets the world show through, and ends the frame. A fading figure writes its depth first, so that
// only its nearest surface is seen and not the joints within.
func (p *figurePass) finish() {
	gl.ColorMask(false, false, false, false)
	p.draw(fadingPiece)
	gl.ColorMask(true, true, true, true)
	gl.Enable(gl.BLEND)
	gl.DepthMask(false)
	gl.DepthFunc(gl.LEQUAL)
	p.draw(fadingPiece)
	p.draw(blendedPiece)
	gl.DepthFunc(gl.LESS)
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
	p.pieces = p.pieces[:0]
	p.costumes.sweep()
}

func (p *figurePass) draw(layer layering) {
	gl.UseProgram(uint32(p.program))
	for i := range p.pieces {
		piece := &p.pieces[i]
		if piece.layering() != layer {
			continue
		}
		s, fog, holes := piece.skin, float32(1), int32(0)
		if s.blend == cache.BlendAdditive {
			fog = 0
		}
		if s.indices == 0 {
			holes = -1
		} else if s.Flags&cache.SurfaceClipMap != 0 {
			holes = pixels.ClipIndices
		}
		bindTexture(0, gl.TEXTURE_2D, piece.picture)
		bindTexture(1, gl.TEXTURE_2D, cmp.Or(s.indices, p.noIndices))
		gl.BlendFunc(blendFactors(s.blend))
		gl.BindVertexArray(piece.array)
		gl.UniformMatrix4fv(p.placement, 1, false, &piece.placement[0])
		gl.Uniform1i(p.holes, holes)
		gl.Uniform2f(p.shading, s.Luminosity, s.Diffuse)
		gl.Uniform3f(p.blending, s.Opacity()*piece.opacity, s.clip, fog)
		p.calls++
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(piece.indices.Count), gl.UNSIGNED_INT, 4*uintptr(piece.indices.First))
	}
}

// drawWithPlayer draws the objects that are queued, and the player or its stand-in among them.
func (r *Renderer) drawWithPlayer(s *Scene) {
	at, opacity := frameMatrix(s.Player.Frame, mgl32.Vec3{1, 1, 1}), s.PlayerOpacity
	if !s.ShowPlayer {
		opacity = 0
	}
	if s.Figure != nil {
		r.figures.add(s.Figure, at, opacity)
	}
	r.figures.drawSolid()
	r.objects.flush(worldShading())
	r.figures.finish()
	if s.Figure == nil && opacity > 0 {
		r.objects.addMoved(r.player, at)
		r.objects.flush(shading{diffuse: 1, opacity: opacity})
	}
}
