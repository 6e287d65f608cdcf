//go:build cgo && linux

package render

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/dat"
	"github.com/derethkit/derethkit/formats/record"
	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/testkit/worldtest"
	"github.com/derethkit/derethkit/runtime/internal/present/camera"
)

func TestUntexturedWallsAreDrawnOnlyWhereNoRoomHasATexture(t *testing.T) {
	for name, spareARoom := range map[string]bool{"all plain": false, "one textured room": true} {
		t.Run(name, func(t *testing.T) {
			dats, spared := worldtest.Village(t), space.ID(0)
			for _, id := range dats.IDs(dat.Portal, record.TypeSurface) {
				worldtest.Edit(t, dats, dat.Portal, id, func(s *record.Surface) {
					if s.OrigTextureID != 0 && spared == 0 {
						spared = id
					} else if s.OrigTextureID != 0 {
						*s = record.Surface{Header: s.Header, Type: 1, ColorValue: 0xFFFF00FF, Diffuse: 1}
					}
				})
			}
			for _, id := range dats.IDs(dat.Cell, record.TypeEnvCell) {
				worldtest.Edit(t, dats, dat.Cell, id, func(c *record.EnvCell) {
					for i := range c.Surfaces {
						if spareARoom && id == 0xA9B4010F {
							c.Surfaces[i] = uint16(spared)
						} else if c.Surfaces[i] == uint16(spared) {
							c.Surfaces[i]++
						}
					}
				})
			}
			s := newFixture(t, dats)
			for cell, eye := range map[space.CellID]mgl32.Vec3{0xA9B4001D: {90, 110.5, 49}, 0xA9B40101: {84.5, 106.2, 50.5}} {
				if err := s.WaitLoaded(t.Context(), cell.Landblock(), cell); err != nil {
					t.Fatal(err)
				}
				c := s.capture(&Scene{
					Width: 16, Height: 16, Player: space.Position{Cell: cell, Frame: space.Frame{Origin: eye}}, EyeCell: cell, Group: s.Group, Sky: &s.Sky,
					View: camera.View{Eye: eye, Forward: camera.Direction(270, 0)},
				}).NRGBAAt(8, 8)
				if wall := c.G == 0 && c.R > 0 && c.B > 0; wall == spareARoom {
					t.Errorf("from %v the inn's wall is %v", cell, c)
				}
			}
		})
	}
}
