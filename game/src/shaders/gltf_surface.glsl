in vec3 place;
in vec3 facing;
in vec4 along;
in vec4 uvs;
in vec2 lightmapUv;
in vec4 tint;

// A blended texel with this much alpha is drawn as solid, so that leaves hide each other and cast shadows.
const float SOLID_ALPHA = 0.99;
// The engine's highlight is NaN on a perfect mirror.
const float LEAST_ROUGHNESS = 0.04;

vec2 uv(bool isSecond) {
    return isSecond ? uvs.zw : uvs.xy;
}

vec3 unit(vec3 vector, vec3 otherwise) {
    return dot(vector, vector) > 1e-20 ? normalize(vector) : otherwise;
}

// Linear. Its alpha is how much of what is behind it is hidden, which is 0 where it is cut out.
vec4 baseColour() {
    vec4 texel = texture(diffuseTexture, uv(properties.diffuseUsesSecondUv));
    vec4 colour = S_SRGBToLinear(properties.diffuseColor) * S_SRGBToLinear(texel) * clamp(tint, 0.0, 1.0);
    float coverage = properties.isBlended ? colour.a : step(properties.alphaCutoff, colour.a);
    return vec4(colour.rgb, coverage * properties.opacity);
}

vec3 shadingNormal() {
    vec3 normal = unit(facing, vec3(0.0, 1.0, 0.0));
    vec3 tangent = unit(along.xyz - normal * dot(along.xyz, normal), vec3(0.0));
    vec3 bitangent = cross(normal, tangent) * (along.w < 0.0 ? -1.0 : 1.0);
    vec3 bump = texture(normalTexture, uv(properties.normalUsesSecondUv)).xyz * 2.0 - 1.0;
    return unit((tangent * bump.x + bitangent * bump.y) * properties.normalScale + normal * bump.z, normal);
}

// Metal, roughness, and how open it is to ambient light.
vec3 finish() {
    vec4 texel = texture(metallicRoughnessTexture, uv(properties.metallicUsesSecondUv));
    float openness = mix(1.0, texture(aoTexture, uv(properties.aoUsesSecondUv)).r, properties.aoStrength);
    return vec3(properties.metallicFactor * texel.b, max(properties.roughnessFactor * texel.g, LEAST_ROUGHNESS), openness);
}
