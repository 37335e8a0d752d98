// The words in capitals are filled in by mod.rs.
(
    name: "Pawnkit glTF",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "normalTexture", kind: Texture(kind: Sampler2D, fallback: Normal), binding: 1),
        (name: "metallicRoughnessTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (name: "emissionTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 3),
        (name: "aoTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 4),
        (name: "lightmapTexture", kind: Texture(kind: Sampler2D, fallback: Black), binding: 5),
        (name: "blendShapesStorage", kind: Texture(kind: Sampler3D, fallback: Volume), binding: 6),
        (name: "properties", binding: 0, kind: PropertyGroup([
            (name: "diffuseColor", kind: Color(r: 255, g: 255, b: 255, a: 255)),
            (name: "emissionStrength", kind: Vector3(value: (0.0, 0.0, 0.0))),
            (name: "metallicFactor", kind: Float(value: 1.0)),
            (name: "roughnessFactor", kind: Float(value: 1.0)),
            (name: "texCoordScale", kind: Vector2(value: (1.0, 1.0))),
            (name: "normalScale", kind: Float(value: 1.0)),
            (name: "aoStrength", kind: Float(value: 1.0)),
            (name: "alphaCutoff", kind: Float(value: 0.0)),
            (name: "opacity", kind: Float(value: 1.0)),
            (name: "sunIntensity", kind: Float(value: 2.2)),
            (name: "layerIndex", kind: UInt(value: 0)),
            (name: "isBlended", kind: Bool(value: false)),
            (name: "isUnlit", kind: Bool(value: false)),
            (name: "isOverlay", kind: Bool(value: false)),
            (name: "hasVertexColors", kind: Bool(value: false)),
            (name: "diffuseUsesSecondUv", kind: Bool(value: false)),
            (name: "normalUsesSecondUv", kind: Bool(value: false)),
            (name: "emissionUsesSecondUv", kind: Bool(value: false)),
            (name: "metallicUsesSecondUv", kind: Bool(value: false)),
            (name: "aoUsesSecondUv", kind: Bool(value: false)),
        ])),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_boneMatrices", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 3),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 4),
        (name: "fyrox_lightsBlock", kind: PropertyGroup([]), binding: 5),
    ],
    passes: [
        (
            name: "GBuffer",
            draw_parameters: (
                cull_face: Some(Back), color_write: ALL_COLORS, depth_test: Some(Less), depth_write: true,
                scissor_box: None, KEEPS_STENCIL,
                blend: None,
            ),
            vertex_shader: r#"VERTEX_STAGE"#,
            fragment_shader: r#"
                SURFACE
                layout(location = 0) out vec4 albedo;
                layout(location = 1) out vec4 packedNormal;
                layout(location = 2) out vec4 bakedLight;
                layout(location = 3) out vec4 packedFinish;
                layout(location = 4) out uint decalLayer;

                void main() {
                    vec4 colour = baseColour();
                    packedNormal = vec4(shadingNormal() * 0.5 + 0.5, 1.0);
                    bakedLight = vec4(texture(lightmapTexture, lightmapUv).rgb, 1.0);
                    decalLayer = properties.layerIndex;
                    // Rough black metal takes no light, and the overlay adds the unlit colour to it.
                    albedo = vec4(properties.isUnlit ? vec3(0.0) : S_LinearToSRGB(colour).rgb, 1.0);
                    packedFinish = vec4(properties.isUnlit ? vec3(1.0, 1.0, 0.0) : finish(), 1.0);
                    if (colour.a < SOLID_ALPHA) discard;
                }
            "#,
        ),
        (
            name: "Forward",
            draw_parameters: (
                cull_face: Some(Back), color_write: ALL_COLORS, depth_test: Some(LessOrEqual), depth_write: false,
                scissor_box: None, KEEPS_STENCIL,
                blend: Some((
                    func: (sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: One, alpha_dfactor: OneMinusSrcAlpha),
                    equation: (rgb: Add, alpha: Add),
                )),
            ),
            vertex_shader: r#"VERTEX_STAGE"#,
            fragment_shader: r#"
                SURFACE
                out vec4 shown;

                // The engine tells this pass each light's colour but not its intensity. This is a glTF lamp's.
                const float LAMP_INTENSITY = 2.1;

                vec3 lit(vec3 colour) {
                    vec3 surface = finish();
                    TPBRContext context;
                    context.albedo = colour;
                    context.metallic = surface.x;
                    context.roughness = surface.y;
                    context.fragmentNormal = shadingNormal();
                    context.viewVector = unit(fyrox_cameraData.position - place, context.fragmentNormal);
                    vec3 sum = colour * S_SRGBToLinear(fyrox_lightData.ambientLightColor).rgb * surface.z;
                    for (int light = 0; light < fyrox_lightsBlock.lightCount; light++) {
                        vec3 axis = unit(fyrox_lightsBlock.lightsDirection[light], vec3(0.0, 1.0, 0.0));
                        vec3 towards = fyrox_lightsBlock.lightsPosition[light] - place;
                        vec2 cones = fyrox_lightsBlock.lightsParameters[light];
                        float reach = fyrox_lightsBlock.lightsColorRadius[light].w;
                        bool isSun = reach > 1e30;
                        context.fragmentToLight = isSun ? axis : unit(towards, axis);
                        context.lightColor = S_SRGBToLinear(fyrox_lightsBlock.lightsColorRadius[light]).rgb;
                        float share = isSun ? properties.sunIntensity : S_LightDistanceAttenuation(length(towards), reach);
                        share *= cones.x > cones.y ? smoothstep(cones.y, cones.x, dot(axis, context.fragmentToLight)) : 1.0;
                        sum += S_PBR_CalculateLight(context) * share * (isSun ? 1.0 : LAMP_INTENSITY);
                    }
                    return sum;
                }

                // The colour is multiplied by alpha here, so an alpha of 0 adds light and hides nothing.
                void main() {
                    vec4 colour = baseColour();
                    vec3 glow = S_SRGBToLinear(texture(emissionTexture, uv(properties.emissionUsesSecondUv))).rgb;
                    vec3 ownLight = properties.isUnlit ? colour.rgb : glow * properties.emissionStrength;
                    vec3 reflected = properties.isUnlit ? vec3(0.0) : lit(colour.rgb);
                    bool isDrawnAlready = properties.isOverlay && colour.a >= SOLID_ALPHA;
                    shown = isDrawnAlready ? vec4(ownLight, 0.0) : vec4(reflected + ownLight, 1.0) * colour.a;
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            draw_parameters: (
                cull_face: Some(Back), color_write: NO_COLORS, depth_test: Some(Less), depth_write: true,
                scissor_box: None, KEEPS_STENCIL,
                blend: None,
            ),
            vertex_shader: r#"VERTEX_STAGE"#,
            fragment_shader: r#"
                SURFACE
                void main() {
                    if (baseColour().a < SOLID_ALPHA) discard;
                }
            "#,
        ),
        (
            name: "SpotShadow",
            draw_parameters: (
                cull_face: Some(Back), color_write: NO_COLORS, depth_test: Some(Less), depth_write: true,
                scissor_box: None, KEEPS_STENCIL,
                blend: None,
            ),
            vertex_shader: r#"VERTEX_STAGE"#,
            fragment_shader: r#"
                SURFACE
                void main() {
                    if (baseColour().a < SOLID_ALPHA) discard;
                }
            "#,
        ),
        (
            name: "PointShadow",
            draw_parameters: (
                cull_face: Some(Back), color_write: ALL_COLORS, depth_test: Some(Less), depth_write: true,
                scissor_box: None, KEEPS_STENCIL,
                blend: None,
            ),
            vertex_shader: r#"VERTEX_STAGE"#,
            fragment_shader: r#"
                SURFACE
                layout(location = 0) out float distanceToLight;

                void main() {
                    distanceToLight = distance(place, fyrox_lightData.lightPosition);
                    if (baseColour().a < SOLID_ALPHA) discard;
                }
            "#,
        ),
    ],
)
