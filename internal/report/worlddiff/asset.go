package worlddiff

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/derethkit/derethkit/formats/space"
	"github.com/derethkit/derethkit/internal/cache"
	"github.com/derethkit/derethkit/internal/codec/fields"
	"github.com/derethkit/derethkit/internal/platform/plural"
)

// movedPoints compares two lists of the same length.
func movedPoints[T any](a, b []T, position func(T) mgl32.Vec3, tolerance float32) (moved moveStats, atAll bool) {
	for i := range a {
		by := position(b[i]).Sub(position(a[i])).Len()
		atAll = atAll || by > 0
		if by > tolerance {
			moved.add(by)
		}
	}
	return moved, atAll
}

// compareModels takes the values apart, since they are its own copies.
func compareModels(a, b *cache.Model, tolerance float32) string {
	var mesh string
	if len(a.Mesh.Vertices) != len(b.Mesh.Vertices) || !slices.Equal(a.Mesh.Indices, b.Mesh.Indices) {
		mesh = "mesh changed, " + compareCounts(len(a.Mesh.Indices)/3, len(b.Mesh.Indices)/3, "triangle")
	} else {
		moved, reshaped := movedPoints(a.Mesh.Vertices, b.Mesh.Vertices, func(v cache.Vertex) mgl32.Vec3 { return v.Position }, tolerance)
		mesh = moved.describe("vertex", "moved")
		sameUVs := slices.EqualFunc(a.Mesh.Vertices, b.Mesh.Vertices, func(p, q cache.Vertex) bool { return p.UV == q.UV })
		if !sameUVs || !slices.Equal(a.Mesh.Batches, b.Mesh.Batches) {
			mesh = join(", ", mesh, "texture mapping changed")
		} else if !reshaped && !slices.Equal(a.Mesh.Vertices, b.Mesh.Vertices) {
			mesh = "normals changed"
		}
	}
	a.Mesh, b.Mesh = cache.Mesh{}, cache.Mesh{}
	ignoreSmallPartMoves(a.Parts, b.Parts, tolerance)
	for i := range min(len(a.Poses), len(b.Poses)) {
		for j := range min(len(a.Poses[i].Frames), len(b.Poses[i].Frames)) {
			ignoreSmallMove(&a.Poses[i].Frames[j], b.Poses[i].Frames[j], tolerance)
		}
	}
	return join(", ", mesh, listFields(a, b))
}

// compareCounts describes the size of a mesh that was rebuilt.
func compareCounts(was, now int, noun string) string {
	if was == now {
		return "still " + plural.Count(now, noun)
	}
	return fmt.Sprintf("from %d to %s", was, plural.Count(now, noun))
}

// ignoreSmallMove undoes a movement that lies within the tolerance, so that it is not reported.
func ignoreSmallMove(was *space.Frame, now space.Frame, tolerance float32) {
	if movement(*was, now, tolerance) == "" {
		*was = now
	}
}

func ignoreSmallPartMoves(a, b []cache.Part, tolerance float32) {
	for i := range min(len(a), len(b)) {
		ignoreSmallMove(&a[i].Frame, b[i].Frame, tolerance)
	}
}

func compareCollisions(a, b *cache.Collision, tolerance float32) string {
	var solid string
	if len(a.Solid.Corners) != len(b.Solid.Corners) || len(a.Solid.Polygons) != len(b.Solid.Polygons) {
		solid = compareCounts(len(a.Solid.Polygons), len(b.Solid.Polygons), "polygon")
	} else {
		moved, reshaped := movedPoints(a.Solid.Corners, b.Solid.Corners, func(v mgl32.Vec3) mgl32.Vec3 { return v }, tolerance)
		solid = moved.describe("corner", "moved")
		if !reshaped && listFields(a.Solid, b.Solid) != "" {
			solid = "its BSP was rebuilt"
		}
	}
	a.Solid, b.Solid = cache.Solid{}, cache.Solid{}
	if solid != "" || max(b.Bounds.Min.Sub(a.Bounds.Min).Len(), b.Bounds.Max.Sub(a.Bounds.Max).Len()) <= tolerance {
		a.Bounds = b.Bounds
	}
	ignoreSmallPartMoves(a.Parts, b.Parts, tolerance)
	if details := join(", ", solid, listFields(a, b)); details != "" {
		return "collision changed (" + details + ")"
	}
	return ""
}

func compareImages(a, b *cache.Image) string {
	var repainted string
	if !bytes.Equal(a.Pixels.Data, b.Pixels.Data) {
		repainted = "pixels changed"
	}
	a.Pixels.Data, b.Pixels.Data = nil, nil
	return join(", ", repainted, listFields(a.Pixels, b.Pixels), listFields(struct{ Palette space.ID }{a.Palette}, struct{ Palette space.ID }{b.Palette}))
}

// comparePalettes counts the colours where there are too many to list.
func comparePalettes(a, b *cache.Palette) string {
	if changed := len(fields.Diff(a, b)); changed > shownFields {
		return plural.Count(changed, "colour") + " changed"
	}
	return listFields(a, b)
}

// compareSkies gives a finding for each group, object and keyframe that differs.
func compareSkies(a, b *cache.Sky) (findings []finding) {
	note := func(where, what string) {
		if what != "" {
			findings = append(findings, finding{summary: where + ": " + what})
		}
	}
	byIndex("group", a.Groups, b.Groups, note, func(group string, was, now cache.DayGroup) {
		note(group, listFields(cache.DayGroup{Name: was.Name}, cache.DayGroup{Name: now.Name}))
		byIndex(group+", object", was.Objects, now.Objects, note, func(where string, was, now cache.SkyObject) {
			note(where, listFields(was, now))
		})
		byIndex(group+", keyframe", was.Keyframes, now.Keyframes, note, func(where string, was, now cache.SkyKeyframe) {
			note(where, listFields(was, now))
		})
	})
	a.Groups, b.Groups = nil, nil
	note("timing", listFields(a, b))
	return findings
}

func byIndex[T any](noun string, a, b []T, note func(where, what string), compare func(where string, was, now T)) {
	for i := range max(len(a), len(b)) {
		where := fmt.Sprint(noun, " ", i)
		switch {
		case i >= len(a):
			note(where, Added)
		case i >= len(b):
			note(where, Removed)
		default:
			compare(where, a[i], b[i])
		}
	}
}
