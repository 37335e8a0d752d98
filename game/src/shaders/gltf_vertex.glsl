layout(location = 0) in vec3 corner;
layout(location = 1) in vec2 cornerUv;
layout(location = 2) in vec3 cornerNormal;
layout(location = 3) in vec4 cornerTangent;
layout(location = 4) in vec4 cornerWeights;
layout(location = 5) in vec4 cornerBones;
layout(location = 6) in vec2 cornerLightmapUv;
layout(location = 7) in vec4 cornerTint;
layout(location = 8) in vec2 cornerSecondUv;

out vec3 place;
out vec3 facing;
out vec4 along;
out vec4 uvs;
out vec2 lightmapUv;
out vec4 tint;

// An overlay must land on exactly the depth that its mesh wrote.
invariant gl_Position;

mat4 skinning() {
    if (!fyrox_instanceData.useSkeletalAnimation) {
        return mat4(1.0);
    }
    mat4 sum = mat4(0.0);
    for (int slot = 0; slot < 4; slot++) {
        sum += fyrox_boneMatrices.matrices[int(cornerBones[slot])] * cornerWeights[slot];
    }
    return sum;
}

void main() {
    vec3 point = corner;
    vec3 normal = cornerNormal;
    vec3 tangent = cornerTangent.xyz;
    for (int target = 0; target < fyrox_instanceData.blendShapesCount; target++) {
        TBlendShapeOffsets morph = S_FetchBlendShapeOffsets(blendShapesStorage, gl_VertexID, target);
        float share = fyrox_instanceData.blendShapesWeights[target / 4][target % 4];
        point += share * morph.position;
        normal += share * morph.normal;
        tangent += share * morph.tangent;
    }
    mat4 skin = skinning();
    vec4 posed = skin * vec4(point, 1.0);
    gl_Position = fyrox_instanceData.worldViewProjection * posed;
    place = (fyrox_instanceData.worldMatrix * posed).xyz;

    // Cofactors keep a normal square to its face under an uneven scale, and one of zero.
    mat3 basis = mat3(fyrox_instanceData.worldMatrix) * mat3(skin);
    basis /= max(length(basis[0]) + length(basis[1]) + length(basis[2]), 1e-18);
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    float handedness = dot(basis[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    facing = cofactors * normal * handedness;
    facing /= max(length(facing), 1e-18);
    along = vec4(basis * tangent, cornerTangent.w * handedness);

    uvs = vec4(cornerUv, cornerSecondUv) * properties.texCoordScale.xyxy;
    lightmapUv = cornerLightmapUv;
    tint = properties.hasVertexColors ? cornerTint : vec4(1.0);
}
