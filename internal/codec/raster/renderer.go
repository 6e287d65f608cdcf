package raster

import (
	"cmp"
	"encoding/binary"
	"image"
	"slices"

	"github.com/derethkit/derethkit/internal/codec/aabb"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A picture ends after this much work, so that no odd model takes long. Each triangle, vertex and row counts as
// workPerStep samples.
const (
	leastWork     = 1 << 26
	workPerSample = 64
	workPerStep   = 16
)

// Renderer draws pictures one after another, and keeps its memory between them. The zero Renderer is ready to use.
type Renderer struct {
	width, height int // in samples
	grid          int // samples along a pixel's side
	scene         *Scene
	fromView      mgl32.Mat4
	zoom          float32 // the samples that a metre takes at a distance of one metre
	work          int     // what is left

	invDepth  []float32 // of each sample: one over its distance
	owners    []int32   // of each sample: its triangle, counted from 1, or 0
	colors    []Color
	visible   []visibleInstance
	corners   []corner
	triangles []triangle
	blended   []blendedTriangle
}

type visibleInstance struct {
	*Instance
	toView   mgl32.Mat4
	distance float32
}

// blendedTriangle waits until all that is opaque has been drawn.
type blendedTriangle struct {
	outline
	triangle
	distance, depthScale float64
}

// Draw draws a scene with smooth edges.
func (r *Renderer) Draw(scene *Scene, camera Camera, size image.Point) *image.RGBA {
	return r.draw(scene, camera, size, 2)
}

// DrawPreview is Draw with a quarter of the samples, for a quick look.
func (r *Renderer) DrawPreview(scene *Scene, camera Camera, size image.Point) *image.RGBA {
	return r.draw(scene, camera, size, 1)
}

// PointAt returns the point of the scene that a pixel of the last picture shows, if it shows one that is not blended.
// An instance with a DepthBias seems that much farther off.
func (r *Renderer) PointAt(x, y int) (mgl32.Vec3, bool) {
	column, row := x*r.grid, y*r.grid
	invDepth := r.invDepth[row*r.width+column]
	right, up := float32(column)+0.5-float32(r.width)/2, float32(r.height)/2-float32(row)-0.5
	return transformPoint(&r.fromView, mgl32.Vec3{right / r.zoom, up / r.zoom, 1}.Mul(1/invDepth)), invDepth > 0
}

func (r *Renderer) draw(scene *Scene, camera Camera, size image.Point, grid int) *image.RGBA {
	r.scene, r.grid, r.width, r.height = scene, grid, size.X*grid, size.Y*grid
	samples := r.width * r.height
	r.work = max(leastWork, workPerSample*samples)
	r.invDepth, r.owners, r.colors = cleared(r.invDepth, samples), cleared(r.owners, samples), cleared(r.colors, samples)
	r.triangles, r.blended = r.triangles[:0], r.blended[:0]
	view := camera.view()
	r.fromView, r.zoom = view.Inv(), camera.Zoom()*float32(r.height)
	r.visible = r.visible[:0]
	for i := range scene.Instances {
		instance := &scene.Instances[i]
		toView := view.Mul4(instance.Transform)
		if r.inView(instance.Mesh.bounds, &toView) {
			r.visible = append(r.visible, visibleInstance{instance, toView, transformPoint(&toView, instance.Mesh.bounds.Centre())[2]})
		}
	}
	// What is near goes first, so that the leaves behind it need not be looked up in their textures.
	slices.SortStableFunc(r.visible, func(a, b visibleInstance) int { return cmp.Compare(a.distance, b.distance) })
	for i := 0; i < len(r.visible) && r.work > 0; i++ {
		r.add(&r.visible[i])
	}
	r.colorOpaque()
	slices.SortStableFunc(r.blended, func(a, b blendedTriangle) int { return cmp.Compare(b.distance, a.distance) })
	r.work = workPerSample * samples
	for i := 0; i < len(r.blended) && r.work > 0; i++ {
		r.blend(&r.blended[i])
	}
	return r.resolve(size)
}

func cleared[T any](buffer []T, length int) []T {
	buffer = slices.Grow(buffer[:0], length)[:length]
	clear(buffer)
	return buffer
}

func (r *Renderer) add(instance *visibleInstance) {
	sun := instance.Transform.Mat3().Transpose().Mul3x1(r.scene.Sun).Normalize()
	r.corners = r.corners[:0]
	for _, v := range instance.Mesh.vertices {
		r.corners = append(r.corners, corner{r.project(transformPoint(&instance.toView, v.Position)), v.UV, brightness(v.Normal.Dot(sun))})
	}
	r.work -= workPerStep * len(r.corners)
	depthScale := 1 / (1 + float64(instance.DepthBias))
	var o outline
	for _, batch := range instance.Mesh.batches {
		for indices := batch.Indices; len(indices) >= 3 && r.work > 0; indices = indices[3:] {
			r.work -= workPerStep
			a, b, c := &r.corners[indices[0]], &r.corners[indices[1]], &r.corners[indices[2]]
			if !o.set(&a.position, &b.position, &c.position, r.width, r.height) {
				continue
			}
			t := o.triangle(a, b, c, batch.Material)
			if batch.Material.Blend >= Translucent {
				r.blended = append(r.blended, blendedTriangle{o, t, a.position[2] + b.position[2] + c.position[2], depthScale})
			} else if r.cover(&o, &t, depthScale) {
				r.triangles = append(r.triangles, t)
			}
		}
	}
}

// brightness is that of a face, given the cosine of its angle to the sun. Faces in shade still differ a little.
func brightness(cosine float32) float32 {
	const shade = 0.66
	if cosine > 0 {
		return shade + 0.42*cosine
	}
	return shade + 0.16*cosine
}

func (r *Renderer) project(p mgl32.Vec3) mgl64.Vec3 {
	ahead := float64(p[2])
	return mgl64.Vec3{float64(r.width)/2*ahead + float64(r.zoom*p[0]), float64(r.height)/2*ahead - float64(r.zoom*p[1]), ahead}
}

// inView reports false if all corners of a box lie beyond the same side of the picture.
func (r *Renderer) inView(box aabb.Box, toView *mgl32.Mat4) bool {
	left, right, above, below := true, true, true, true
	for corner := range box.Corners {
		p := r.project(transformPoint(toView, corner))
		left, right = left && p[0] < 0, right && p[0] > float64(r.width)*p[2]
		above, below = above && p[1] < 0, below && p[1] > float64(r.height)*p[2]
	}
	return !left && !right && !above && !below
}

// cover makes the next triangle the owner of the samples where it is nearest, and reports whether there are any.
func (r *Renderer) cover(o *outline, t *triangle, depthScale float64) (covers bool) {
	const cutAlpha = 128
	owner, cutout := int32(len(r.triangles)+1), t.material.Blend == Cutout
	step := t.invDepth[0] * depthScale
	for row := o.top; row < o.bottom; row++ {
		y := float64(row) + 0.5
		left, right := o.span(y, r.width)
		r.work -= workPerStep + max(0, right-left)
		nearest, owners := r.invDepth[row*r.width:][:right], r.owners[row*r.width:][:right]
		start := t.invDepth.at(0.5, y) * depthScale
		for x := left; x < right; x++ {
			invDepth := float32(start + step*float64(x))
			if !(invDepth > nearest[x]) {
				continue
			}
			if cutout {
				c, _ := t.paint(float64(x)+0.5, y, r.grid)
				if c.alpha() < cutAlpha {
					continue
				}
			}
			nearest[x], owners[x], covers = invDepth, owner, true
		}
	}
	return covers
}

// colorOpaque colours every sample. Those of one pixel that show the same triangle share a colour.
func (r *Renderer) colorOpaque() {
	top, bottom, within := ColorOf(r.scene.Top), ColorOf(r.scene.Bottom), r.grid-1
	for row := range r.height {
		backdrop := top.Mix(bottom, uint32(256*row/r.height))
		for x := range r.width {
			i := row*r.width + x
			switch owner := r.owners[i]; {
			case owner == 0:
				r.colors[i] = backdrop
			case x&within != 0 && r.owners[i-1] == owner:
				r.colors[i] = r.colors[i-1]
			case row&within != 0 && r.owners[i-r.width] == owner:
				r.colors[i] = r.colors[i-r.width]
			default:
				r.colors[i] = r.shade(&r.triangles[owner-1], float64(x)+0.5, float64(row)+0.5, backdrop)
			}
		}
	}
}

func (r *Renderer) shade(t *triangle, x, y float64, backdrop Color) Color {
	c, distance := t.paint(x, y, r.grid)
	if a := Color(c.alpha()); t.material.Blend == Cutout && a > 0 && a < 255 { // the edge of a hole keeps its full colour
		c = min(255, c&255*255/a) | min(255, c>>8&255*255/a)<<8 | min(255, c>>16&255*255/a)<<16
	}
	return t.lit(c, x, y, distance).Mix(backdrop, r.fog(distance))
}

// fog returns the backdrop's share at a distance, in 256ths.
func (r *Renderer) fog(distance float64) uint32 {
	if r.scene.FogEnd == 0 {
		return 0
	}
	way := min(1, float32(distance)/r.scene.FogEnd)
	return to256ths(way * way * way)
}

func (r *Renderer) blend(t *blendedTriangle) {
	opacity := to256ths(t.material.Opacity)
	for row := t.top; row < t.bottom; row++ {
		y := float64(row) + 0.5
		left, right := t.span(y, r.width)
		r.work -= workPerStep + 4*max(0, right-left)
		for column := left; column < right; column++ {
			x, i := float64(column)+0.5, row*r.width+column
			if !(float32(t.invDepth.at(x, y)*t.depthScale) > r.invDepth[i]) {
				continue
			}
			c, distance := t.paint(x, y, r.grid)
			c = Color(0).Mix(t.lit(c, x, y, distance), opacity*(256-r.fog(distance))>>8)
			behind := r.colors[i]
			if t.material.Blend == Translucent {
				behind = behind.Mix(0, c.alpha()+c.alpha()>>7)
			}
			r.colors[i] = saturatedSum(behind, c)
		}
	}
}

func saturatedSum(a, b Color) (sum Color) {
	for shift := 0; shift < 24; shift += 8 {
		sum |= min(255, a>>shift&255+b>>shift&255) << shift
	}
	return sum
}

func (r *Renderer) resolve(size image.Point) *image.RGBA {
	picture, last := image.NewRGBA(image.Rectangle{Max: size}), r.grid-1
	for y := range size.Y {
		upper, lower := r.colors[y*r.grid*r.width:], r.colors[(y*r.grid+last)*r.width:]
		for x := range size.X {
			c := mean(upper[x*r.grid], upper[x*r.grid+last], lower[x*r.grid], lower[x*r.grid+last])
			binary.LittleEndian.PutUint32(picture.Pix[y*picture.Stride+4*x:], uint32(c|0xFF<<24))
		}
	}
	return picture
}
