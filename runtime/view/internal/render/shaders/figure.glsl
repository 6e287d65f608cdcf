#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texCoord;
uniform mat4 placement;
uniform vec2 shading; // luminosity and diffuse

out vec2 uv;
out vec3 light;
out vec3 fromEye;
invariant gl_Position; // a fading figure is drawn over its own depth

void main() {
    vec4 placed = placement * vec4(position, 1.0);
    uv = texCoord;
    light = min(vec3(1.0), shading.x + ambient.rgb + shading.y * sunOn(normalize(mat3(placement) * normal)));
    fromEye = placed.xyz - eye.xyz;
    gl_Position = viewProjection * placed;
}
#endif

#ifdef FRAGMENT
uniform sampler2D picture; // the palette, if there are indices
uniform usampler2D indices;
uniform int holes;     // how many of the first colours are clear, or -1 if the picture is not a palette
uniform vec3 blending; // opacity, the alpha below which there is a hole, and the strength of fog

in vec2 uv;
in vec3 light;
in vec3 fromEye;
out vec4 color;

// Alpha is multiplied in, so that holes lend no colour to their neighbours.
vec4 lookUp(vec2 texel, vec2 size) {
    int index = int(texture(indices, (texel + 0.5) / size).r);
    vec4 entry = texelFetch(picture, ivec2(min(index, textureSize(picture, 0).x - 1), 0), 0);
    return index < holes ? vec4(0.0) : vec4(entry.rgb * entry.a, entry.a);
}

// The mean of two indices is an unrelated colour, so filtering must follow the lookup.
vec4 filtered(vec2 at) {
    vec2 size = vec2(textureSize(indices, 0));
    vec2 texel = floor(at * size - 0.5), share = at * size - 0.5 - texel;
    return mix(mix(lookUp(texel, size), lookUp(texel + vec2(1, 0), size), share.x),
               mix(lookUp(texel + vec2(0, 1), size), lookUp(texel + vec2(1, 1), size), share.x), share.y);
}

// Nor can indices have mipmaps. Where a pixel covers several texels, four samples spread over it stand in.
vec4 paletted(vec2 across, vec2 down) {
    vec2 covered = (abs(across) + abs(down)) * vec2(textureSize(indices, 0));
    vec4 mean = max(covered.x, covered.y) <= 1.0 ? filtered(uv)
        : (filtered(uv + (across + down) / 4.0) + filtered(uv + (across - down) / 4.0) +
           filtered(uv - (across + down) / 4.0) + filtered(uv - (across - down) / 4.0)) / 4.0;
    return vec4(mean.rgb / max(mean.a, 1e-4), mean.a);
}

void main() {
    vec2 across = dFdx(uv), down = dFdy(uv);
    vec4 texel = holes < 0 ? texture(picture, uv) : paletted(across, down);
    if (texel.a < blending.y) {
        discard;
    }
    color = vec4(fogged(texel.rgb * light, fromEye, blending.z), texel.a * blending.x);
}
#endif
