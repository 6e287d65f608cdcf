layout(std140) uniform Frame {
    mat4 viewProjection;
    mat4 skyProjection;
    vec4 eye;
    vec4 sunDirection;
    vec4 sunLight;
    vec4 ambient;
    vec4 landAmbient;
    vec4 fogColor;
    vec4 fogRange; // the start, and one over the depth
    vec4 lantern;  // where the light hangs that the player has indoors
};

vec3 sunOn(vec3 normal) {
    return sunLight.rgb * max(0.0, dot(normal, sunDirection.xyz));
}

vec3 fogged(vec3 color, vec3 fromEye, float strength) {
    return mix(color, fogColor.rgb, strength * clamp((length(fromEye) - fogRange.x) * fogRange.y, 0.0, 1.0));
}
