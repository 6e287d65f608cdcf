package town

import (
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/codec/exact"
	"github.com/derethkit/derethkit/internal/demo/interior"
	"github.com/derethkit/derethkit/internal/demo/paint"
	"github.com/derethkit/derethkit/internal/demo/shape"
)

// The measures of a window with its shutters, in metres above its storey's base.
const (
	windowWidth      = 2
	panesWidth       = windowWidth * (1 - 2*paint.ShutterShare)
	sill, windowHead = 1.15, 2.35
)

// window adds shutters with other panes between them than their picture has. It returns the face of the panes.
func window(m *shape.Mesh, shutters, panes space.ID, whole shape.Outline) *shape.Face {
	strip := func(surface space.ID, from, to float32) *shape.Face {
		along := whole[1].Sub(whole[0])
		face := m.Panel(surface, shape.Upright(whole[0].Add(exact.Scale(along, from)), whole[0].Add(exact.Scale(along, to)), whole[0][2], whole[2][2]))
		for i, c := range face.Corners {
			face.Corners[i].UV[0] = exact.Lerp(from, to, c.UV[0])
		}
		return face
	}
	strip(shutters, 0, paint.ShutterShare)
	strip(shutters, 1-paint.ShutterShare, 1)
	return strip(panes, paint.ShutterShare, 1-paint.ShutterShare)
}

// glaze makes a portal of a hole in the outside of a wall. The portal lies on the
// wall's inside, so the reveal belongs to the shell.
func (tb *Builder) glaze(s *shell, w interior.Window, hole shape.Outline) {
	inwards := exact.Scale(hole.Plane().Normal, -wallThickness)
	faces := shape.Prism(hole, inwards)
	s.mesh.Flat(tb.boards, faces[:4]...)
	s.windows, s.windowPortals = append(s.windows, w), append(s.windowPortals, faces[4])
}
