// Terrain in full detail, or with COARSE a node of a tile. Tiles have a texel for each vertex, and X runs down them.

#ifdef VERTEX
layout(location = 0) in ivec4 place; // landblocks from the origin, and from the tile's corner
layout(location = 1) in ivec4 content; // the tile's layer, the level or slot, and the landblocks that a node shows

// Both variants must give a shared vertex the same bits.
invariant gl_Position;

out vec3 fromEye;
out vec3 inTile;

void emit(vec2 cells, float height) {
    vec3 position = vec3((vec2(place.xy * 8) + cells) * 24.0, height);
    fromEye = position - eye.xyz;
    inTile = vec3((vec2(place.zw * 8) + cells + 0.5).yx / TILE_SIDE, content.x);
    gl_Position = viewProjection * vec4(position, 1.0);
}

#ifdef COARSE
uniform sampler2DArray tileHeights;
uniform int finest; // the landblocks to where level 0 ends
uniform bool far;

flat out int shown;

// The far levels begin over two kilometres away, so their depth is measured from a near plane of their own.
const float farNearPlane = 100.0;

float heightAt(ivec2 cells) {
    return texelFetch(tileHeights, ivec3((place.zw * 8 + cells).yx, content.x), 0).r;
}

void main() {
    int level = content.y;
    ivec2 grid = ivec2(gl_VertexID / 9, gl_VertexID % 9);
    ivec2 own = grid << level;
    ivec2 next = (grid & ~1) << level;

    // Levels are chosen by the player's landblock, so the eye counts only within that.
    vec2 away = abs(vec2(place.xy * 8 + own) / 8.0 - clamp(eye.xy / 192.0, 0.0, 1.0));
    float left = (float(finest + LEVEL_SPACING * ((1 << level) - 1)) - max(away.x, away.y)) / float(MORPH_PATCHES << level);
    vec3 vertex = vec3(own, heightAt(own));
    if (level < TOP_LEVEL && left < 1.0) {
        vec3 target = vec3(next, heightAt(next));
        vertex = target + (vertex - target) * max(left, 0.0);
    }
    emit(vertex.xy, vertex.z);

    ivec2 block = min(place.zw + own / 8, 7);
    shown = (block.x < 4 ? content.z : content.w) >> (block.x % 4 * 8 + block.y) & 1;
    bool perspective = vec3(viewProjection[0].w, viewProjection[1].w, viewProjection[2].w) != vec3(0.0);
    if (far && perspective) {
        gl_Position.z = gl_Position.w - 2.0 * farNearPlane;
    }
}

#else
// A landblock is a cache.Terrain, read word by word. WORDS, NORMALS, SPLITS and CELLS give its size and offsets.
uniform usamplerBuffer terrains;

out vec2 uv;
out vec3 light;
flat out uvec4 paint;

// The corners of a cell's two triangles, for each way in which it can be cut.
const ivec2 corners[12] = ivec2[](
    ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1),
    ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1), ivec2(0, 1));

uint word(int index) {
    return texelFetch(terrains, content.y * WORDS + index).r;
}

void main() {
    int cell = gl_VertexID / 6;
    int split = int(word(SPLITS + cell / 32) >> (cell % 32) & 1u);
    ivec2 corner = corners[split * 6 + gl_VertexID % 6];
    ivec2 grid = ivec2(cell / 8, cell % 8) + corner;
    int vertex = grid.x * 9 + grid.y;

    int first = CELLS + cell * 4;
    paint = uvec4(word(first), word(first + 1), word(first + 2), word(first + 3));
    uv = vec2(corner.x, 1 - corner.y);
    light = min(vec3(1.0), landAmbient.rgb + sunOn(unpackSnorm4x8(word(NORMALS + vertex)).xyz));
    emit(vec2(grid), uintBitsToFloat(word(vertex)));
}
#endif
#endif

#ifdef FRAGMENT
uniform sampler2DArray tileColors;
uniform sampler2DArray tileNormals;

in vec3 fromEye;
in vec3 inTile;
out vec4 color;

vec3 fromTile(sampler2DArray tiles, vec4 slope) {
    vec4 texel = textureGrad(tiles, inTile, slope.xy, slope.zw);
    return texel.rgb / max(texel.a, 0.004);
}

vec3 coarse(vec4 slope) {
    return fromTile(tileColors, slope) * min(vec3(1.0), landAmbient.rgb + sunOn(fromTile(tileNormals, slope) * 2.0 - 1.0));
}

#ifdef COARSE
flat in int shown;

void main() {
    color = vec4(fogged(coarse(vec4(dFdx(inTile.xy), dFdy(inTile.xy))), fromEye, 1.0), 1.0);
    if (shown == 0) {
        discard;
    }
}

#else
uniform sampler2DArray textures;
uniform sampler2DArray masks;
uniform vec4 grounds[GROUNDS]; // each texture's mean colour, and its repeats or 0 until it has arrived
uniform uint masksArrived;
uniform vec2 fade; // where the coarse colours begin to show, and one over the metres until only they do

in vec2 uv;
in vec3 light;
flat in uvec4 paint;

// The bytes of a cache.Paint: the base, then five layers of texture, mask and shape.
uint byteAt(int index) {
    return paint[index / 4] >> (index % 4 * 8) & 255u;
}

vec3 ground(uint index, vec4 slope) {
    vec4 about = grounds[min(index, GROUNDS - 1u)];
    vec3 texel = textureGrad(textures, vec3(uv * about.w, index), slope.xy * about.w, slope.zw * about.w).rgb;
    return about.w == 0.0 ? about.rgb : texel;
}

void main() {
    vec4 slope = vec4(dFdx(uv), dFdy(uv));
    vec4 tileSlope = vec4(dFdx(inTile.xy), dFdy(inTile.xy));
    vec3 blended = ground(byteAt(0), slope);
    int layers = 0;
    for (int at = 1; at < 16; at += 3) {
        layers |= byteAt(at + 2) != 0u && byteAt(at + 1) < masksArrived ? 1 << at : 0;
    }
    // Only the layers that show are visited, since a software renderer runs both sides of every 'if'.
    for (; layers != 0; layers &= layers - 1) {
        int at = max(findLSB(layers), 1);
        uint shape = byteAt(at + 2);
        vec2 turned = (shape & 16u) == 0u ? uv : vec2(1.0 - uv.y, uv.x);
        turned = (shape & 32u) == 0u ? turned : 1.0 - turned;
        float keep = textureGrad(masks, vec3(turned, byteAt(at + 1)), slope.xy, slope.zw).r;
        blended = mix(ground(byteAt(at), slope), blended, keep);
    }
    blended *= light;
    float faded = (max(abs(fromEye.x), abs(fromEye.y)) - fade.x) * fade.y;
    if (faded > 0.0 && inTile.z > -0.5) {
        blended = mix(blended, coarse(tileSlope), min(faded, 1.0));
    }
    color = vec4(fogged(blended, fromEye, 1.0), 1.0);
}
#endif
#endif
