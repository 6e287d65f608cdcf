#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texCoord;
uniform samplerBuffer instances; // three rows of a matrix each
uniform int firstInstance;
uniform bool inSky;
uniform vec4 shading; // luminosity, diffuse, and how far the UVs have scrolled

out vec2 uv;
out vec3 light;
out vec3 fromEye;

void main() {
    int row = (firstInstance + gl_InstanceID) * 3;
    mat3x4 rows = mat3x4(texelFetch(instances, row), texelFetch(instances, row + 1), texelFetch(instances, row + 2));
    vec3 placed = vec4(position, 1.0) * rows;
    uv = texCoord + shading.zw;
    light = min(vec3(1.0), shading.x + ambient.rgb + shading.y * sunOn(normalize(vec4(normal, 0.0) * rows)));
    fromEye = placed - eye.xyz;
    gl_Position = (inSky ? skyProjection : viewProjection) * vec4(placed, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D picture;
uniform vec3 blending; // opacity, the alpha below which there is a hole, and the strength of fog

in vec2 uv;
in vec3 light;
in vec3 fromEye;
out vec4 color;

void main() {
    vec4 texel = texture(picture, uv);
    if (texel.a < blending.y) {
        discard;
    }
    color = vec4(fogged(texel.rgb * light, fromEye, blending.z), texel.a * blending.x);
}
#endif
