#ifdef VERTEX
layout(location = 0) in vec4 corner; // a pixel, then a texel
layout(location = 1) in vec4 cornerColor;
uniform vec2 screen;
out vec2 texel;
out vec4 tint;

void main() {
    texel = corner.zw;
    tint = cornerColor;
    gl_Position = vec4((corner.xy / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D pixels; // premultiplied
in vec2 texel;
in vec4 tint;
out vec4 color;

void main() {
    // With multisampling, a pixel's centre may lie outside a thin triangle, where the colour would overshoot.
    vec4 bounded = clamp(tint, 0.0, 1.0);
    color = texture(pixels, texel / vec2(textureSize(pixels, 0))) * vec4(bounded.rgb * bounded.a, bounded.a);
}
#endif
