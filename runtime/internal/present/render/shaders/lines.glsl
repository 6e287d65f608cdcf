#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 lineColor;
out vec4 tint;

void main() {
    tint = lineColor;
    gl_Position = viewProjection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
in vec4 tint;
out vec4 color;

void main() {
    color = tint;
}
#endif
