//! What each level of quality asks of the renderer.

use crate::{engine::*, ui::Quality};
use fyrox::{
    graphics_gl::server::GlGraphicsServer,
    material::{MaterialResourceBinding, MaterialTextureBinding},
    renderer::{QualitySettings, Renderer, ShadowMapPrecision},
    scene::mesh::Mesh,
};

/// What a browser tells the true name for.
const UNMASKED_RENDERER: u32 = 0x9246;

pub(super) fn picture_quality(quality: Quality, renderer: &Renderer) -> QualitySettings {
    let mut settings = match quality {
        Quality::Auto if is_software(renderer) || is_phone() => QualitySettings::low(),
        Quality::Low => QualitySettings::low(),
        Quality::Medium => QualitySettings::medium(),
        Quality::Auto | Quality::High => QualitySettings::high(),
    };
    settings.fxaa |= quality != Quality::Low;
    // The engine's ambient occlusion draws stripes on far slopes.
    settings.use_ssao = false;
    // With half the bits, or the engine's smallest map, lit faces shadow themselves in spots.
    settings.csm_settings.precision = ShadowMapPrecision::Full;
    settings.csm_settings.size = settings.csm_settings.size.max(1024);
    settings
}

fn is_phone() -> bool {
    #[cfg(target_arch = "wasm32")]
    if let Some(page) = crate::page::page() {
        return page.is_touched();
    }
    false
}

/// Mesa's software renderer can take half a minute over one frame that has such a texture at a grazing angle.
pub(super) fn turn_off_anisotropy(graph: &Graph) {
    let surfaces = graph.linear_iter().filter_map(|node| node.cast::<Mesh>()).flat_map(Mesh::surfaces);
    for surface in surfaces {
        let material = surface.material().state();
        for binding in material.data_ref().into_iter().flat_map(|material| material.bindings().values()) {
            let MaterialResourceBinding::Texture(MaterialTextureBinding { value: Some(texture) }) = binding else {
                continue;
            };
            if let Some(texture) = texture.state().data().filter(|texture| texture.anisotropy_level() > 1.0) {
                texture.set_anisotropy_level(1.0);
            }
        }
    }
}

pub(super) fn is_software(renderer: &Renderer) -> bool {
    use glow::HasContext;
    let Some(server) = renderer.graphics_server().as_any().downcast_ref::<GlGraphicsServer>() else { return false };
    let is_masked = server.gl.supported_extensions().contains("WEBGL_debug_renderer_info");
    // SAFETY: the renderer's context is current on this thread, and has a string for what it is asked.
    let name = unsafe { server.gl.get_parameter_string(if is_masked { UNMASKED_RENDERER } else { glow::RENDERER }) }
        .to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "basic render", "software"].iter().any(|known| name.contains(known))
}
