(
    name: "Pawnkit unlit",
    resources: [
        (name: "picture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [(
        name: "Forward",
        draw_parameters: (
            cull_face: None,
            color_write: (red: true, green: true, blue: true, alpha: false),
            depth_test: Some(Less),
            depth_write: IS_OPAQUE,
            blend: Some((
                func: (sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: Zero, alpha_dfactor: One),
                equation: (rgb: Add, alpha: Add),
            )),
            stencil_test: None,
            stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
            scissor_box: None,
        ),
        vertex_shader: r#"
            layout(location = 0) in vec3 corner;
            layout(location = 1) in vec2 cornerUv;
            layout(location = 2) in vec4 cornerTint;
            out vec2 uv;
            out vec4 tint;
            void main() {
                gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                uv = cornerUv;
                tint = cornerTint;
            }
        "#,
        fragment_shader: r#"
            in vec2 uv;
            in vec4 tint;
            out vec4 colour;
            void main() {
                FRAGMENT
            }
        "#,
    )],
)
