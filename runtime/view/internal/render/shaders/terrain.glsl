// A landblock is a cache.Terrain, read word by word. WORDS, NORMALS, SPLITS and CELLS give its size and offsets.

#ifdef VERTEX
layout(location = 0) in vec3 block; // x, y, slot
uniform usamplerBuffer terrains;

out vec2 uv;
out vec3 light;
out vec3 fromEye;
flat out uvec4 paint;

// The corners of a cell's two triangles, for each way in which it can be cut.
const ivec2 corners[12] = ivec2[](
    ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1),
    ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1));

uint word(int index) {
    return texelFetch(terrains, int(block.z) * WORDS + index).r;
}

void main() {
    int cell = gl_VertexID / 6;
    int split = int(word(SPLITS + cell / 32) >> (cell % 32) & 1u);
    ivec2 corner = corners[split * 6 + gl_VertexID % 6];
    ivec2 grid = ivec2(cell / 8, cell % 8) + corner;
    int vertex = grid.x * 9 + grid.y;

    vec3 position = vec3(block.xy + vec2(grid) * 24.0, uintBitsToFloat(word(vertex)));
    int first = CELLS + cell * 4;
    paint = uvec4(word(first), word(first + 1), word(first + 2), word(first + 3));
    uv = vec2(corner.x, 1 - corner.y);
    light = min(vec3(1.0), ambient.rgb + sunOn(unpackSnorm4x8(word(NORMALS + vertex)).xyz));
    fromEye = position - eye.xyz;
    gl_Position = viewProjection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2DArray textures;
uniform sampler2DArray masks;
uniform vec4 tiling[64]; // four textures to an element

in vec2 uv;
in vec3 light;
in vec3 fromEye;
flat in uvec4 paint;
out vec4 color;

// The bytes of a cache.Paint: the base, then five layers of texture, mask and shape.
uint byteAt(int index) {
    return paint[index / 4] >> (index % 4 * 8) & 255u;
}

vec3 ground(uint index, vec4 slope) {
    float repeats = tiling[index / 4u][index % 4u];
    return textureGrad(textures, vec3(uv * repeats, index), slope.xy * repeats, slope.zw * repeats).rgb;
}

void main() {
    vec4 slope = vec4(dFdx(uv), dFdy(uv));
    vec3 blended = ground(byteAt(0), slope);
    for (int at = 1; at < 16; at += 3) {
        uint shape = byteAt(at + 2);
        if (shape != 0u) {
            vec2 turned = (shape & 16u) == 0u ? uv : vec2(1.0 - uv.y, uv.x);
            turned = (shape & 32u) == 0u ? turned : 1.0 - turned;
            float keep = textureGrad(masks, vec3(turned, byteAt(at + 1)), slope.xy, slope.zw).r;
            blended = mix(ground(byteAt(at), slope), blended, keep);
        }
    }
    color = vec4(fogged(blended * light, fromEye, 1.0), 1.0);
}
#endif
