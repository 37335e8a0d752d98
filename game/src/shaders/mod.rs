//! The shader of glTF materials, and two unlit ones for what gives its own light.

use fyrox::{
    asset::{builtin::BuiltInResource, untyped::ResourceKind},
    core::uuid::{uuid, Uuid},
    material::shader::{Shader, ShaderResource},
};
use std::sync::LazyLock;

/// A saved material names its shader by this.
const GLTF_ID: Uuid = uuid!("6d0b8f3e-27c4-4a59-b1e6-93f5c8a2d470");

pub(crate) static GLTF: LazyLock<BuiltInResource<Shader>> = LazyLock::new(|| {
    let source = include_str!("gltf.shader")
        .replace("VERTEX_STAGE", include_str!("gltf_vertex.glsl"))
        .replace("SURFACE", include_str!("gltf_surface.glsl"))
        .replace(
            "KEEPS_STENCIL",
            "stencil_test: None, stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0)",
        )
        .replace("ALL_COLORS", "(red: true, green: true, blue: true, alpha: true)")
        .replace("NO_COLORS", "(red: false, green: false, blue: false, alpha: false)");
    let shader = Shader::from_string(&source).unwrap_or_default();
    BuiltInResource::new_no_source("Pawnkit glTF", ShaderResource::new_ok(GLTF_ID, ResourceKind::External, shader))
});

/// glTF's metal and roughness material, with vertex colours and its three kinds of alpha.
pub(crate) fn gltf() -> ShaderResource {
    GLTF.resource()
}

/// Soft, see-through blobs in their vertices' colours.
pub fn glow() -> ShaderResource {
    unlit(
        false,
        "float edge = clamp(1.0 - length(uv * 2.0 - 1.0), 0.0, 1.0);
        colour = vec4(S_SRGBToLinear(tint).rgb * 2.0, tint.a * smoothstep(0.0, 0.6, edge));",
    )
}

/// The texture `picture`, as a screen shows it.
pub fn screen() -> ShaderResource {
    unlit(true, "colour = vec4(S_SRGBToLinear(texture(picture, vec2(uv.x, uv.y))).rgb, 1.0);")
}

fn unlit(is_opaque: bool, fragment: &str) -> ShaderResource {
    let source =
        include_str!("unlit.shader").replace("IS_OPAQUE", &is_opaque.to_string()).replace("FRAGMENT", fragment);
    ShaderResource::new_embedded(Shader::from_string(&source).unwrap_or_default())
}
