// Every SLICE vertices are one entry of a queue. Its run names the slices of a mesh, their instance and their surface.

#ifdef VERTEX
uniform usamplerBuffer entries;
uniform usamplerBuffer runs;
uniform samplerBuffer vertices;   // two texels each
uniform samplerBuffer instances; // three rows of a matrix; then the UVs' scroll, the first light and how many
uniform samplerBuffer lights;     // the position and falloff; then the colour and intensity
uniform bool inSky;

out vec2 uv;
out vec3 light;
out vec3 fromEye;
flat out vec4 surface; // the layer, the alpha below which there is a hole, the opacity and the strength of fog
flat out uvec4 paint;  // the blend, where the palette starts, how many of its colours are holes, and the detail texture
invariant gl_Position; // a fading entity is drawn over its own depth

const uint BY_SUN = 0u, AS_WALLS = 1u;

// A light on an object fades with distance, and stops short at its reach.
float onThing(vec3 toLight, vec3 normal, float falloff) {
    float away = max(length(toLight), 0.001);
    return away < 1.5 * falloff ? max(0.0, dot(normal, toLight)) / (away * away) : 0.0;
}

// A light on a wall wraps a little round corners, and fades to nothing.
float onWall(vec3 toLight, vec3 normal, float falloff) {
    float away = max(length(toLight), 0.001);
    float facing = max(0.0, (0.5 + dot(normal, toLight) / away) / 1.5);
    return facing * max(0.0, 1.0 - away / (1.3 * falloff)) / max(1.0, away * away);
}

vec3 indoorLight(vec3 at, vec3 normal, bool walls, ivec2 span) {
    vec3 sum = vec3(2.25 * onThing(lantern.xyz - at, normal, 10.0));
    for (int i = span.x; i < span.x + span.y; i++) {
        vec4 place = texelFetch(lights, 2 * i), color = texelFetch(lights, 2 * i + 1);
        vec3 toLight = place.xyz - at;
        sum += color.rgb * (walls ? min(1.0, color.a * onWall(toLight, normal, place.w)) : color.a * onThing(toLight, normal, place.w));
    }
    return sum;
}

void main() {
    int entry = gl_VertexID / SLICE;
    uvec4 run = texelFetch(runs, RUN_TEXELS * int(texelFetch(entries, entry).x));
    int vertex = 2 * (int(run.x + uint(entry)) * SLICE + gl_VertexID % SLICE), row = 4 * int(run.y);
    vec4 first = texelFetch(vertices, vertex), second = texelFetch(vertices, vertex + 1), more = texelFetch(instances, row + 3);
    mat3x4 rows = mat3x4(texelFetch(instances, row), texelFetch(instances, row + 1), texelFetch(instances, row + 2));
    vec3 placed = vec4(first.xyz, 1.0) * rows;
    vec3 normal = vec4(first.w, second.xy, 0.0) * rows;
    normal *= inversesqrt(max(dot(normal, normal), 1e-12));

    vec3 shares = unpackUnorm4x8(run.w).xyz; // luminosity, diffuse and opacity
    uint flags = run.w >> 24, lighting = flags >> LIGHTING_SHIFT & 3u, texturing = run.z >> 8 & 255u;
    if (lighting == BY_SUN) {
        light = shares.x + shares.y * sunOn(normal);
    } else {
        light = indoorLight(placed, normal, lighting == AS_WALLS, ivec2(more.zw));
        light = lighting == AS_WALLS ? light : shares.x + shares.y * light;
    }
    light = min(vec3(1.0), light + ambient.rgb);
    uv = second.zw + more.xy;
    float cut = float[](0.0, 0.5, CUT_ALPHA - 0.5)[min(texturing & 3u, 2u)] / 255.0;
    surface = vec4(run.z & 255u, cut, shares.z, inSky || (flags & UNFOGGED) != 0u ? 0.0 : 1.0);
    paint = uvec4(flags & 15u, run.z >> 16 << 8, (flags & HAS_HOLES) != 0u ? HOLES : 0, texturing >> DETAIL_SHIFT);
    fromEye = placed - eye.xyz;
    gl_Position = (inSky ? skyProjection : viewProjection) * vec4(placed, 1.0);
}
#endif

#ifdef FRAGMENT
in vec2 uv;
in vec3 light;
in vec3 fromEye;
flat in vec4 surface;
flat in uvec4 paint;
out vec4 color;

#ifdef INDEXED
uniform usampler2DArray textures;
uniform samplerBuffer colors;

// Alpha is multiplied in, so that holes lend no colour to their neighbours.
vec4 lookUp(vec2 at, float level) {
    uint index = textureLod(textures, vec3(at, surface.x), level).r;
    vec4 entry = texelFetch(colors, int(paint.y + index)).bgra;
    return index < paint.z ? vec4(0.0) : vec4(entry.rgb * entry.a, entry.a);
}

// The mean of two indices is an unrelated colour, so filtering must follow the lookup.
vec4 filtered(vec2 at, vec2 size, float level) {
    vec2 texel = floor(at * size - 0.5), share = at * size - 0.5 - texel;
    vec4 corners = (texel.xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
    return mix(mix(lookUp(corners.xy, level), lookUp(corners.zy, level), share.x),
               mix(lookUp(corners.xw, level), lookUp(corners.zw, level), share.x), share.y);
}

// Up to four samples lie along the longer side of the pixel's footprint, at the level that suits the rest of it.
vec4 sampled() {
    vec2 size = vec2(textureSize(textures, 0).xy), across = dFdx(uv), down = dFdy(uv);
    float wide = length(across * size), high = length(down * size), longer = max(wide, high);
    float samples = clamp(ceil(longer / max(min(wide, high), 1.0) - 0.5), 1.0, 4.0);
    float level = clamp(round(log2(max(longer / samples, 1.0))), 0.0, log2(max(size.x, size.y)));
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < samples; i++) {
        sum += filtered(uv + (wide > high ? across : down) * (i / samples - 0.5), max(size / exp2(level), 1.0), level);
    }
    return vec4(sum.rgb / max(sum.a, 1e-4), sum.a / samples);
}
#else
uniform sampler2DArray textures;

vec4 sampled() {
    return texture(textures, vec3(uv, surface.x));
}
#endif

uniform sampler2DArray details;
uniform vec2 detailTiling; // of buildings and of rooms

// The game draws a wall again with the detail texture, blended by DESTCOLOR and INVSRCALPHA.
vec3 detailed(vec3 wall, vec4 slope) {
    if (paint.w == 0u) {
        return wall;
    }
    float tiling = paint.w == 1u ? detailTiling.x : detailTiling.y;
    vec4 grain = textureGrad(details, vec3(uv * tiling, paint.w - 1u), slope.xy * tiling, slope.zw * tiling);
    return min(vec3(1.0), wall * (grain.rgb * light + 1.0 - grain.a));
}

// A factor is numbered as cache.Factor.
float share(uint factor, float alpha) {
    return vec4(0.0, 1.0, alpha, 1.0 - alpha)[factor];
}

void main() {
    vec4 slope = vec4(dFdx(uv), dFdy(uv));
    vec4 texel = sampled();
#ifdef WHOLE
    vec3 lit = detailed(texel.rgb * light, slope);
#else
    if (texel.a < surface.y) {
        discard;
    }
    vec3 lit = texel.rgb * light;
#endif
    float alpha = surface.z * texel.a;
    color = vec4(share(paint.x & 3u, alpha) * fogged(lit, fromEye, surface.w), 1.0 - share(paint.x >> 2, alpha));
}
#endif
