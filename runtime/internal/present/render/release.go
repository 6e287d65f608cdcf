//go:build cgo

package render

import "github.com/go-gl/gl/v4.1-core/gl"

// Release is Close for a context that goes on, with another renderer. It deletes all of this one's GL objects.
func (r *Renderer) Release() {
	r.Close()
	land, objects, ui := r.landscape, r.objects, r.overlay.drawList
	textures := []uint32{
		objects.details.texture, land.images.textures.texture, land.images.masks.texture,
		land.horizon.heights, land.horizon.colors, land.horizon.normals,
	}
	for _, array := range r.assets.texturePool.arrays {
		if array != nil {
			textures = append(textures, array.id)
		}
	}
	for _, uploaded := range ui.textures {
		textures = append(textures, uploaded.name)
	}
	buffers := []uint32{
		r.uniformBuffer, r.assets.texturePool.staging.buffer, r.portalPass.buffer, r.overlay.buffer, ui.vertices, ui.indices,
		land.patches.instances, land.patches.elements,
	}
	for _, b := range []bufferTexture{
		r.assets.geometry.bufferTexture, r.assets.colors.bufferTexture, objects.entries, objects.runs, objects.instances, objects.lights,
		land.terrain.terrains,
	} {
		textures, buffers = append(textures, b.texture), append(buffers, b.buffer)
	}
	arrays := []uint32{objects.array, r.portalPass.array, r.overlay.array, ui.array, land.patches.array}
	samplers := objects.samplers // a copy, since cgo takes no memory that has Go's pointers in it

	gl.DeleteTextures(int32(len(textures)), &textures[0])
	gl.DeleteBuffers(int32(len(buffers)), &buffers[0])
	gl.DeleteVertexArrays(int32(len(arrays)), &arrays[0])
	gl.DeleteSamplers(int32(len(samplers)*len(samplers[0])), &samplers[0][0])
	gl.UseProgram(0)
	for _, p := range append(objects.programs[:], r.portalPass.program, r.overlay.lines, ui.program, land.terrain.program, land.horizon.program) {
		gl.DeleteProgram(uint32(p))
	}
}
