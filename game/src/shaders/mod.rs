//! Two unlit shaders, for what gives its own light.

use fyrox::material::shader::{Shader, ShaderResource};

/// Soft, see-through blobs in their vertices' colours.
pub(crate) fn glow() -> ShaderResource {
    unlit(
        false,
        "float edge = clamp(1.0 - length(uv * 2.0 - 1.0), 0.0, 1.0);
        colour = vec4(S_SRGBToLinear(tint).rgb * 2.0, tint.a * smoothstep(0.0, 0.6, edge));",
    )
}

/// The texture `picture`, as a screen shows it.
pub(crate) fn screen() -> ShaderResource {
    unlit(true, "colour = vec4(S_SRGBToLinear(texture(picture, vec2(uv.x, uv.y))).rgb, 1.0);")
}

fn unlit(is_opaque: bool, fragment: &str) -> ShaderResource {
    let source =
        include_str!("unlit.shader").replace("IS_OPAQUE", &is_opaque.to_string()).replace("FRAGMENT", fragment);
    ShaderResource::new_embedded(Shader::from_string(&source).unwrap_or_default())
}
